package dev.lamella.core.operator.watch;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.OperationResult;
import dev.lamella.core.lifecycle.operation.Operations.ModOperations;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns changed files into operations. It runs as one request, so it sees the mods standing still. */
final class ChangeApplier {
    private final ModQueries mods;
    private final ModScanner scanner;
    private final FileStamps stamps;
    /** The mods whose new files did not suit a neighbour's version, to be tried again with that neighbour's. */
    private final Set<String> unsuited = new HashSet<>();

    ChangeApplier(ModQueries mods, ModScanner scanner, FileStamps stamps) {
        this.mods = mods;
        this.scanner = scanner;
        this.stamps = stamps;
    }

    /** The mods that some changes of files concern. */
    private record Changes(Set<String> changed, Set<String> gone, Set<String> arrived) {}

    OperationResult apply(Map<Path, FileStamps.Stamp> settled, ModOperations operations) {
        var changes = new Changes(new HashSet<>(), new HashSet<>(), new TreeSet<>());
        try (ModScan scan = scanner.begin(mods.loaded())) {
            settled.forEach((location, stamp) -> {
                Set<String> files = stamp.differences(stamps.acknowledged(location));
                // An operation may have changed the files, or taken them in, since the watcher looked.
                if (!files.isEmpty() && stamps.of(location).equals(stamp)) {
                    stamps.acknowledge(location, stamp);
                    classify(scan.read(location), files, changes);
                }
            });
        }
        List<String> gone = new ArrayList<>(loadOrder());
        Collections.reverse(gone);
        gone.removeIf(
                name -> !changes.gone().contains(name) || changes.changed().contains(name));
        gone.forEach(name -> operations.unload(name, false));
        OperationResult result = operations.rescan();
        reload(changes.changed(), operations);
        load(changes.arrived(), operations);
        return result;
    }

    private List<String> loadOrder() {
        return mods.statuses().stream()
                .map(ModStatus::name)
                .filter(mods.loaded()::containsKey)
                .toList();
    }

    private void classify(ModScan.Entry entry, Set<String> files, Changes changes) {
        String name = entry.name();
        for (LinkedMod mod : mods.loaded().values()) {
            boolean isItsPlace = mod.candidate().location().equals(entry.location());
            if (isItsPlace && (name == null || (entry.candidate() != null && !name.equals(mod.name())))) {
                changes.gone().add(mod.name());
            } else if (isItsPlace || (name == null && mod.candidate().modDir().equals(entry.location()))) {
                if (files.stream().anyMatch(file -> isCode(file, mod.manifest()))) {
                    changes.changed().add(mod.name());
                }
                return;
            }
        }
        if (name != null && mods.loaded().containsKey(name)) {
            changes.changed().add(name);
        } else if (name != null && !mods.isUnloadedOnRequest(name)) {
            changes.arrived().add(name);
        }
    }

    /** A native mod may write a log beside its jar; only what a load reads can call for another. */
    private static boolean isCode(String file, Manifest manifest) {
        String name = Text.fold(file);
        return name.isEmpty()
                || name.equals(Discovery.MANIFEST)
                || name.startsWith("lib/")
                || name.startsWith("lang/")
                || manifest.entry()
                        .filter(entry -> !manifest.isNative() || (file + "/").startsWith(entry + "/"))
                        .isPresent();
    }

    /** Mods that are bound to each other are reloaded together: each one's new version may need the other's. */
    private void reload(Set<String> changed, ModOperations operations) {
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
                if (problems.isEmpty()) {
                    group.forEach(operations::loadWaitingFor);
                } else if (Set.of(Code.WRONG_VERSION, Code.MISSING_DEPENDENCY)
                        .contains(problems.get(0).code())) {
                    unsuited.addAll(group);
                }
            }
        }
    }

    private void load(Set<String> arrived, ModOperations operations) {
        for (String name : arrived) {
            ModStatus status = mods.status(name);
            if (status != null && !mods.loaded().containsKey(name)) {
                if (status.manifest().filter(Manifest::passive).isEmpty() && !mods.isSwitchedOff(name)) {
                    operations.load(name, false);
                }
                operations.loadWaitingFor(name);
            }
        }
    }
}
