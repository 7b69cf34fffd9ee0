package dev.lamella.core.operator.install;

import dev.lamella.api.ModChange;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.UnprovenInstalls;
import dev.lamella.core.support.home.UnprovenInstalls.Effect;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prepares the changes to one mod's files and to its record, for an install, a rollback or a remove. */
final class ModUpdate {

    final InstalledMod old;

    /** {@code null} for a remove. */
    final @Nullable ModPackage incoming;

    private final Home home;
    private FilePlan plan;
    private boolean keepsEarlierVersion;

    /** For a remove: whether {@code rollback} can bring the mod back. */
    boolean restorable;

    /** For an install: whether the mod has these files already and needs no restart, so that only its source is recorded. */
    boolean unchanged;

    /** Makes a first plan, which refuses what cannot be done. */
    ModUpdate(Home home, InstalledMod old, @Nullable ModPackage incoming) throws IOException, BadInput {
        this.home = home;

        this.old = old;
        this.incoming = incoming;
        this.plan = new FilePlan(home, old, incoming);
    }

    String name() {
        return old.name;
    }

    boolean isRollback() {
        return incoming != null && incoming.isEarlierVersion();
    }

    /** Whether the package is the installed one, and no file would be written. */
    boolean bringsNothingNew() {
        return incoming != null
                && !isRollback()
                && plan.changes().isEmpty()
                && incoming.release().hasSameFilesAs(old.record.current());
    }

    FilePlan plan() {
        return plan;
    }

    /** Does the slow copying while the old code still runs. */
    void saveAhead() throws IOException {
        for (Map.Entry<Path, FileState> file : plan.uneditedFiles().entrySet()) {
            old.store.save(file.getKey(), file.getValue());
        }
    }

    /**
     * Plans again, since the old code may have written files as it stopped, and saves all that an undo or a later
     * rollback needs.
     *
     * @param guarded whether new code is about to run in the mod's folder
     */
    List<FileChange> prepare(Journal journal, boolean guarded) throws IOException, BadInput {
        plan = new FilePlan(home, old, incoming);
        List<FileChange> changes = new ArrayList<>(plan.changes().values());
        if (guarded) {
            changes.addAll(plan.guards());
        }
        changes.add(changeOfRecord(nextRecord(), journal.stage()));
        for (FileChange change : changes) {
            if (change.kind() == FileChange.Kind.REPLACE) {
                old.store.save(change.path(), change.before());
            }
        }
        return changes;
    }

    private InstallRecord nextRecord() throws IOException {
        if (incoming == null) {
            Map<Path, FileState> left = new HashMap<>();
            plan.editsInPlace().forEach(path -> left.put(path, FileState.ABSENT));
            List<Release> earlier = restorable ? saveOutgoing().stream().toList() : List.of();
            return new InstallRecord(left.isEmpty() ? InstallRecord.NONE.current() : plan.asRelease("", left), earlier);
        }
        if (isRollback()) {
            return old.record.afterRollback(incoming.stepsBack());
        }
        long unproven = UnprovenInstalls.read(home).stream()
                .filter(install -> install.mods().contains(name()))
                .count();
        return old.record.afterInstall(incoming.release(), saveOutgoing().orElse(null), unproven);
    }

    /** Stores the installed version for a later rollback, if it is worth that. */
    private Optional<Release> saveOutgoing() throws IOException {
        Map<Path, FileState> outgoing = plan.outgoingFiles();
        keepsEarlierVersion = outgoing != null && old.manifest != null;
        if (outgoing == null || old.manifest == null) {
            return Optional.empty();
        }
        for (Map.Entry<Path, FileState> file : outgoing.entrySet()) {
            old.store.save(file.getKey(), file.getValue());
        }
        return Optional.of(plan.asRelease(Text.version(old.manifest), outgoing));
    }

    private FileChange changeOfRecord(InstallRecord next, Path draft) throws IOException {
        if (!next.equals(InstallRecord.NONE)) {
            next.write(draft);
        }
        Path file = old.store.recordFile();
        FileState before = FileState.of(file);
        return new FileChange(
                FileChange.Kind.REPLACE, file, before, FileState.of(draft), draft, old.store.copyOf(before));
    }

    /** What a probation needs to know of this install, once it has been prepared. */
    Optional<UnprovenInstalls.Item> asItem(boolean migrates) {
        if (unchanged || (incoming == null && !keepsEarlierVersion)) {
            return Optional.empty();
        } else if (incoming == null) {
            return Optional.of(new UnprovenInstalls.Item(name(), "", Effect.REMOVED));
        }
        Effect effect = old.locations.isEmpty() ? Effect.ADDED : Effect.REINSTALLED;
        if (migrates && keepsEarlierVersion) {
            effect = Effect.MIGRATED;
        } else if (keepsEarlierVersion) {
            effect = Effect.UPDATED;
        }
        return Optional.of(new UnprovenInstalls.Item(name(), incoming.release().version(), effect));
    }

    /** What it has done, once it is committed. */
    ModChange result() {
        if (unchanged) {
            return new ModChange.State(
                    ModChange.State.Kind.UNCHANGED,
                    name(),
                    "",
                    old.record.current().version());
        }
        Map<String, String> kept = new LinkedHashMap<>();
        boolean link = false;
        for (FileChange change : plan.changes().values()) {
            if (change.kind() == FileChange.Kind.KEEP) {
                kept.put(home.label(change.path()), home.label(Objects.requireNonNull(change.saved())));
            }
            link |= old.locations.contains(change.path()) && change.before().kind() == FileState.Kind.LINK;
        }
        String previous =
                old.manifest == null || !old.manifest.name().equals(old.name) ? "" : Text.version(old.manifest);
        if (incoming == null) {
            String left = Files.isDirectory(old.folder) ? home.label(old.folder) : "";
            return new ModChange.Files(
                    link ? ModChange.Files.Action.UNLINKED : ModChange.Files.Action.REMOVED,
                    old.name,
                    previous,
                    "",
                    left,
                    kept,
                    List.of());
        }
        return new ModChange.Files(
                isRollback() ? ModChange.Files.Action.ROLLED_BACK : ModChange.Files.Action.INSTALLED,
                old.name,
                old.locations.isEmpty() ? null : previous,
                incoming.release().version(),
                home.label(incoming.release().isJar() ? old.root().resolve(old.name + ".jar") : old.folder),
                kept,
                plan.editsInPlace().stream().map(home::label).toList());
    }
}
