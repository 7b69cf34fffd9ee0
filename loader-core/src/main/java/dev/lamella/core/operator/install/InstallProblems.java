package dev.lamella.core.operator.install;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the messages for a failed install, rollback or remove. */
final class InstallProblems {
    private InstallProblems() {}

    /** Adds to a refusal any further explanation or remedy, and the files that the undo has found in the way. */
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
                && updates.stream().allMatch(ModUpdate::isRollback)) {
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
