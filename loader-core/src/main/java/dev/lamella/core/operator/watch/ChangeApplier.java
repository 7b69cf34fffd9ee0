package dev.lamella.core.operator.watch;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.Operations.OperationRunner;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Turns changed files into operations. It runs as one request, so no other operation changes the mods meanwhile. */
final class ChangeApplier {
    private final ModQueries mods;
    private final ModScanner scanner;
    private final FileStamps stamps;
    private final Executor workers;
    private final SelfWrittenFiles selfWritten;
    /** The mods whose new files did not suit a neighbour's version, to be tried again with that neighbour's. */
    private final Set<String> unsuited = new HashSet<>();
    /** For each mod that a failed reload has tried to start, the mods of that reload. New settings may mend it. */
    private final Map<String, List<String>> failedWith = new HashMap<>();

    ChangeApplier(ModQueries mods, ModScanner scanner, FileStamps stamps, Executor workers) {
        this.workers = workers;
        this.mods = mods;
        this.scanner = scanner;
        this.stamps = stamps;
        this.selfWritten = new SelfWrittenFiles(stamps);
    }

    /**
     * The mods that some changes of files concern.
     *
     * @param manifests the new manifest at each place that has changed
     */
    private record Changes(
            Set<String> changed,
            Set<String> gone,
            Set<String> arrived,
            Set<String> reconfigured,
            Map<Path, Manifest> manifests) {}

    /** Begins after the start, in which mods may have written files. */
    void begin() {
        for (LinkedMod mod : mods.loaded().values()) {
            selfWritten.started(mod.candidate().location(), mod.manifest());
        }
    }

    Outcome apply(Map<Path, FileStamps.Stamp> settled, OperationRunner operations) {
        var changes = new Changes(new HashSet<>(), new HashSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeMap<>());
        try (ModScan scan = scanner.begin(mods.loaded())) {
            settled.forEach((location, stamp) -> {
                FileStamps.Stamp before = stamps.acknowledged(location);
                Set<String> files = stamp.differences(before);
                // An operation may have changed the files, or taken them in, since the watcher looked.
                if (!files.isEmpty() && stamps.of(location).equals(stamp)) {
                    stamps.acknowledge(location, stamp);
                    classify(scan.read(location), before, stamp, changes);
                }
            });
            findSuccessors(scan, changes);
        }
        List<String> gone = new ArrayList<>(loadOrder());
        Collections.reverse(gone);
        gone.removeIf(
                name -> !changes.gone().contains(name) || changes.changed().contains(name));
        gone.forEach(name -> operations.unload(List.of(name), false));
        Outcome result = operations.rescan();
        for (Manifest manifest : changes.manifests().values()) {
            if (changes.changed().contains(manifest.name())) {
                loadNeededBy(manifest, changes.arrived(), operations);
            }
        }
        reload(changes.changed(), operations);

        List.copyOf(changes.arrived()).forEach(name -> load(name, changes.arrived(), operations));
        changes.manifests().forEach(selfWritten::started);
        changes.reconfigured().forEach(this::followSettings);
        return result;
    }

    /** On a worker, since the listeners are a mod's code, and may wait for an operation. */
    private void followSettings(String mod) {
        try {
            workers.execute(mods.settings(mod)::followEdits);
        } catch (Rejection unloaded) {
            // Its next load reads the file.
        }
    }

    /** A new jar that was copied in beside the old one had to wait for that to go. */
    private static void findSuccessors(ModScan scan, Changes changes) {
        try {
            for (String name : changes.gone()) {
                scan.readUnloaded();
                if (!scan.named(name).isEmpty()) {
                    changes.changed().add(name);
                }
            }
        } catch (Rejection unreadable) {
            // The rescan that follows reports it.
        }
    }

    private List<String> loadOrder() {
        return mods.statuses().stream()
                .map(ModStatus::name)
                .filter(mods.loaded()::containsKey)
                .toList();
    }

    private void classify(ModScan.Entry entry, FileStamps.Stamp before, FileStamps.Stamp now, Changes changes) {
        Set<String> files = now.differences(before);
        String name = entry.name();
        Candidate candidate = entry.candidate();
        if (candidate != null) {
            changes.manifests().put(entry.location(), candidate.manifest());
        }
        for (LinkedMod mod : mods.loaded().values()) {
            boolean isItsPlace = mod.candidate().location().equals(entry.location());

            if (isItsPlace
                    && ((name == null && !hasCode(now, mod.manifest()))
                            || (entry.candidate() != null && !mod.name().equals(name)))) {
                changes.gone().add(mod.name());
            } else if (isItsPlace || (name == null && mod.candidate().modDir().equals(entry.location()))) {
                // Each file is looked at, so that all that a mod writes are learnt together.
                List<String> code = files.stream()
                        .filter(file -> isCode(entry.location(), file, before, mod.manifest()))
                        .toList();
                boolean due = !code.isEmpty() || (files.contains(FileStamps.SETTINGS) && mods.enableFailed(mod.name()));
                if (due && !hasEmptiedFile(mod, entry.location(), now)) {
                    changes.changed().add(mod.name());
                }
                if (files.contains(FileStamps.SETTINGS)) {
                    changes.reconfigured().add(mod.name());
                    changes.changed().addAll(failedWith.getOrDefault(mod.name(), List.of()));
                }
                return;
            }
        }
        if (name != null && mods.loaded().containsKey(name)) {
            changes.changed().add(name);
        } else if (name != null && !mods.isUnloadedOnRequest(name)) {
            changes.arrived().add(name);
        } else if (name == null && files.contains(FileStamps.SETTINGS)) {
            // The folder of a mod that is a single jar.
            ModStatus owner = mods.status(FileTrees.name(entry.location()));
            if (owner != null && owner.state() == ModState.FAILED) {
                changes.arrived().add(owner.name());
            }
        }
    }

    /** A copy or a bundler empties a file first, and may take long to fill it. Unlike an empty jar, an empty script would load. */
    private static boolean hasEmptiedFile(LinkedMod mod, Path location, FileStamps.Stamp now) {
        Path running = mod.snapshot().codeDir();
        for (String name : now.files().keySet()) {
            if (running != null && SelfWrittenFiles.isSurelyCode(name, mod.manifest())) {
                File file = location.resolve(name).toFile();
                if (file.isFile()
                        && file.length() == 0
                        && running.resolve(name).toFile().length() > 0) {
                    Log.CORE.warn(
                            "{} of {} is empty now, so the old version goes on running. If it is meant to be empty, run: reload {}",
                            Text.printable(name),
                            mod.name(),
                            Text.word(mod.name()));
                    return true;
                }
            }
        }
        return false;
    }

    /** A folder that still has code but no manifest may be in the middle of being copied. */
    private static boolean hasCode(FileStamps.Stamp folder, Manifest manifest) {
        return folder.files().keySet().stream()
                .anyMatch(file -> !file.isEmpty() && SelfWrittenFiles.isSurelyCode(file, manifest));
    }

    /**
     * Whether a file is code. A native mod may write a log beside its jar, so only a file that a load reads can trigger
     * a reload.
     */
    private boolean isCode(Path location, String file, FileStamps.Stamp before, Manifest manifest) {
        return SelfWrittenFiles.isSurelyCode(file, manifest)
                || (!manifest.isNative()
                        && manifest.entry().isPresent()
                        && !file.equals(FileStamps.SETTINGS)
                        && !selfWritten.isSelfWritten(
                                location, file, !before.files().containsKey(file)));
    }

    /** Mods that are bound to each other are reloaded together: each one's new version may need the other's. */
    private void reload(Set<String> changed, OperationRunner operations) {
        Set<String> pending = new HashSet<>(changed);
        pending.addAll(unsuited);
        for (String name : loadOrder()) {
            List<String> group = pending.contains(name)
                    ? mods.withDependents(name).stream()
                            .filter(pending::contains)
                            .toList()
                    : List.of();
            group.forEach(pending::remove);
            if (!Collections.disjoint(group, changed)) {
                group.forEach(unsuited::remove);
                List<Problem> problems = operations.reload(group, false).problems();
                mods.withDependents(name).forEach(mod -> failedWith.put(mod, problems.isEmpty() ? List.of() : group));
                if (problems.isEmpty()) {
                    retryFailedEnables(name, mods, operations);
                    group.forEach(operations::loadWaitingFor);
                } else if (Set.of(Code.WRONG_VERSION, Code.MISSING_DEPENDENCY, Code.BROKEN_LINK)
                        .contains(problems.get(0).code())) {
                    unsuited.addAll(group);
                }
            }
        }
    }

    /** Enables the mod if it had failed to, and then the dependents that were disabled because of it. */
    static void retryFailedEnables(String name, ModQueries mods, OperationRunner operations) {
        for (String mod : mods.withDependents(name)) {
            boolean canRun = Objects.requireNonNull(mods.loaded().get(mod)).binding().required().stream()
                    .map(mods::status)
                    .allMatch(dependency -> dependency != null && dependency.state() == ModState.ENABLED);
            if (mods.enableFailed(mod)
                    && canRun
                    && operations.enable(List.of(mod), false).problems().isEmpty()) {
                operations.loadWaitingFor(mod);
            }
        }
    }

    /** A mod is bound only to the optional dependencies that are loaded before it. */
    private void loadNeededBy(Manifest manifest, Set<String> arrived, OperationRunner operations) {
        Stream.concat(manifest.optionalDependencies().stream(), manifest.dependencies().stream())
                .forEach(relation -> load(relation.name(), arrived, operations));
    }

    /** Loads a mod if it is among those that have arrived, and takes it out of them. */
    private void load(String name, Set<String> arrived, OperationRunner operations) {
        ModStatus status = mods.status(name);
        if (arrived.remove(name) && status != null && !mods.loaded().containsKey(name)) {
            status.manifest().ifPresent(manifest -> loadNeededBy(manifest, arrived, operations));
            if (status.manifest().filter(Manifest::passive).isEmpty() && !mods.isSwitchedOff(name)) {
                operations.load(List.of(name), false);
            }
            operations.loadWaitingFor(name);
        }
    }
}
