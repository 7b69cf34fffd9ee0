package dev.lamella.core.operator.install;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Version;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Words what an install, a rollback or a remove has done to a mod's files. */
final class InstallReport {
    private InstallReport() {}

    static String summary(Home home, ModUpdate update) {
        InstalledMod old = update.old;
        ModPackage incoming = update.incoming;
        if (incoming == null) {
            boolean link = old.locations.stream()
                    .map(update.plan().changes()::get)
                    .anyMatch(change -> change != null && change.before().kind() == FileState.Kind.LINK);
            return "Removed "
                    + (old.manifest == null || !old.manifest.name().equals(old.name)
                            ? old.name
                            : Text.title(old.manifest))
                    + "." + (link ? " It was a link, and what that led to is untouched." : "")
                    + (Files.isDirectory(old.folder) ? " Your files stay in " + home.label(old.folder) + "." : "");
        }
        String from = old.manifest == null ? "" : Release.versionOf(old.manifest);
        String to = incoming.release().version();
        String place = ", in "
                + home.label(incoming.release().isJar() ? home.root().resolve(old.name + ".jar") : old.folder) + ".";
        String title = (old.name + " " + to).strip();
        if (update.kind == ModUpdate.Kind.ROLLBACK) {
            return "Rolled " + old.name + " back" + (from.isEmpty() ? "" : " from " + from)
                    + (to.isEmpty() ? "" : " to " + to) + place;
        }
        if (old.locations.isEmpty()) {
            return "Installed " + title + place;
        }
        if (from.isEmpty() || to.isEmpty()) {
            return "Installed " + title + " over " + (from.isEmpty() ? "what was there" : from) + place;
        }
        int order = Version.parse(to).compareTo(Version.parse(from));
        return order == 0
                ? "Reinstalled " + title + place
                : (order > 0 ? "Updated " : "Downgraded ") + old.name + " from " + from + " to " + to + place;
    }

    /** A line for each of the user's files that was in the way, or that differs from the package's. */
    static List<String> notes(Home home, ModUpdate update) {
        List<String> notes = new ArrayList<>();
        for (FileChange change : update.plan().changes().values()) {
            if (change.kind() == FileChange.Kind.KEEP) {
                notes.add("Your " + home.label(change.path()) + " is kept as "
                        + home.label(Objects.requireNonNull(change.saved())) + ".");
            }
        }
        if (update.incoming != null) {
            update.plan().editsInPlace().forEach(path -> notes.add("Your " + home.label(path) + " stays as it is."));
        }
        return notes;
    }

    /** Adds to a refusal what else may explain it or lead out of it, and what its undo has found in the way. */
    static Rejection explained(Rejection rejection, Home home, List<ModUpdate> updates, Map<Path, Path> setAside) {
        Problem first = rejection.first();
        var message = new StringBuilder(first.message());
        List<String> names = updates.stream().map(ModUpdate::name).toList();
        for (ModUpdate update : updates) {
            if (update.incoming != null
                    && update.name().equals(first.mod())
                    && !update.plan().editsInPlace().isEmpty()) {
                List<String> edits =
                        update.plan().editsInPlace().stream().map(home::label).toList();
                message.append(" It was tried with your edit of " + Text.list(edits) + ".");
            }
        }
        if (first.code() == Code.WRONG_VERSION
                && !names.contains(first.mod())
                && updates.stream().allMatch(update -> update.kind == ModUpdate.Kind.ROLLBACK)) {
            message.append(" To take it back too, run: rollback " + Text.words(names) + " " + Text.word(first.mod()));
        }
        setAside.forEach((path, kept) ->
                message.append(" What was written to " + home.label(path) + " is kept as " + home.label(kept) + "."));
        List<Problem> problems = new ArrayList<>(rejection.problems());
        problems.set(0, new Problem(first.mod(), first.code(), message.toString()));
        return new Rejection(problems);
    }

    /** Why a file operation has failed, as the end of a message. */
    static String reason(IOException cause) {
        return ErrorText.reason(cause)
                + (cause instanceof AccessDeniedException
                        ? ". This user must be able to read the package, and to read and write all of the mods folder."
                        : ".");
    }
}
