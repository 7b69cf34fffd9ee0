package dev.lamella.core.operator.watch;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.Kernel;
import dev.lamella.core.lifecycle.LoadedMod;
import dev.lamella.core.lifecycle.ModRegistry;
import dev.lamella.core.lifecycle.Operation;
import dev.lamella.core.lifecycle.OperationLog;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns changed files into operations. It runs inside one queued operation, so it sees the mods standing still. */
final class ChangeApplier {
    private static final String REQUESTER = "the watcher";

    private final Kernel kernel;
    private final ModRegistry registry;
    private final FileStamps stamps;
    /** The mods whose new files did not suit a neighbour's version, to be tried again with that neighbour's. */
    private final Set<String> unsuited = new HashSet<>();

    ChangeApplier(Kernel kernel) {
        this.kernel = kernel;
        this.registry = kernel.registry();
        this.stamps = kernel.site().stamps();
    }

    String follow(Map<Path, FileStamps.Stamp> settled) throws Rejection {
        Set<String> changed = new HashSet<>();
        Set<String> gone = new HashSet<>();
        Set<String> arrived = new TreeSet<>();
        try (ModScan scan = kernel.loading().scan()) {
            for (Map.Entry<Path, FileStamps.Stamp> entry : settled.entrySet()) {
                Path location = entry.getKey();
                Set<String> files = entry.getValue().differences(stamps.taken(location));
                // An operation may have changed the files, or taken them in, since the watcher looked.
                if (!files.isEmpty() && stamps.of(location).equals(entry.getValue())) {
                    stamps.take(location, entry.getValue());
                    classify(scan.read(location), files, changed, gone, arrived);
                }
            }
            gone.removeAll(changed);
            scan.readUnloaded();
            registry.refresh(StartPreview.statuses(scan, List.of()));
        }
        unload(gone);
        reload(changed);
        load(arrived);
        return "";
    }

    private void classify(
            ModScan.Entry scanned, Set<String> files, Set<String> changed, Set<String> gone, Set<String> arrived) {
        String name = scanned.name();
        for (LinkedMod mod : registry.linked().values()) {
            boolean isItsPlace = mod.candidate().location().equals(scanned.location());
            if (isItsPlace && (name == null || (scanned.candidate() != null && !name.equals(mod.name())))) {
                gone.add(mod.name());
            } else if (isItsPlace || (name == null && mod.candidate().modDir().equals(scanned.location()))) {
                if (files.stream().anyMatch(file -> isCode(file, mod.manifest()))) {
                    changed.add(mod.name());
                }
                return;
            }
        }
        if (name != null && registry.get(name) != null) {
            changed.add(name);
        } else if (name != null && !registry.isDismissed(name)) {
            arrived.add(name);
        }
    }

    /** A native mod may write a log beside its jar; only what a load reads can call for another. */
    private static boolean isCode(String file, Manifest manifest) {
        String name = Text.fold(file);
        return name.isEmpty()
                || name.equals(Discovery.MANIFEST)
                || name.startsWith("lib/")
                || name.startsWith("lang/")
                || manifest.entry().filter(file::equals).isPresent()
                || (!manifest.isNative() && manifest.entry().isPresent());
    }

    private void unload(Set<String> gone) {
        List<LoadedMod> mods = registry.inOrder();
        Collections.reverse(mods);
        for (LoadedMod mod : mods) {
            if (gone.contains(mod.name())
                    && attempt(
                                    "unload",
                                    List.of(mod.name()),
                                    "its files are gone",
                                    () -> kernel.switching().unload(mod.name(), false))
                            == null) {
                registry.forget(mod.name());
            }
        }
    }

    /** Mods that are bound to each other are reloaded together: each one's new version may need the other's. */
    private void reload(Set<String> changed) {
        Set<String> pending = new HashSet<>(changed);
        pending.addAll(unsuited);
        for (String name : registry.inOrder().stream().map(LoadedMod::name).toList()) {
            LoadedMod mod = registry.get(name);
            if (mod == null || !pending.contains(name)) {
                continue;
            }
            List<String> group = mod.withDependents().stream()
                    .map(LoadedMod::name)
                    .filter(pending::contains)
                    .toList();
            group.forEach(pending::remove);
            if (!Collections.disjoint(group, changed)) {
                group.forEach(unsuited::remove);
                Problem problem = attempt(
                        "reload",
                        group,
                        "files have changed",
                        () -> kernel.loading().reload(group));
                if (problem == null) {
                    group.forEach(this::loadWaitingFor);
                } else if (problem.code() == Code.WRONG_VERSION || problem.code() == Code.MISSING_DEPENDENCY) {
                    unsuited.addAll(group);
                }
            }
        }
    }

    private void load(Set<String> arrived) {
        for (String name : arrived) {
            ModStatus status = registry.status(name);
            if (status == null || registry.get(name) != null) {
                continue;
            }
            if (status.manifest().filter(Manifest::passive).isEmpty()
                    && !kernel.site().disabledMods().names().contains(name)) {
                attempt(
                        "load",
                        List.of(name),
                        "its files have come",
                        () -> kernel.loading().load(name));
            }
            loadWaitingFor(name);
        }
    }

    private void loadWaitingFor(String name) {
        kernel.loading()
                .loadWaitingFor(name)
                .forEach(said -> Log.CORE.info("What waited for {}, asked by {}: {}", name, REQUESTER, said));
    }

    /** Runs an operation, which logs how it went, and returns its first problem, if any. */
    private @Nullable Problem attempt(String verb, List<String> mods, String reason, Operation operation) {
        try {
            kernel.perform(OperationLog.Request.of(REQUESTER + " because " + reason, verb, mods, false), operation);
            return null;
        } catch (Rejection e) {
            return e.first();
        }
    }
}
