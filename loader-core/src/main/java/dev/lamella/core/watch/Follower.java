package dev.lamella.core.watch;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Discovery;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.discovery.Stamps;
import dev.lamella.core.lifecycle.Kernel;
import dev.lamella.core.lifecycle.LoadedMod;
import dev.lamella.core.lifecycle.Operation;
import dev.lamella.core.lifecycle.OperationLog;
import dev.lamella.core.lifecycle.Roster;
import dev.lamella.core.link.Linked;
import dev.lamella.core.link.Preview;
import dev.lamella.core.link.Survey;
import dev.lamella.core.text.Log;
import dev.lamella.core.text.Text;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns changed files into operations. It runs inside one queued operation, so it sees the mods standing still. */
final class Follower {
    private static final String REQUESTER = "the watcher";

    private final Kernel kernel;
    private final Roster roster;
    private final Stamps stamps;
    /** The mods whose new files did not suit a neighbour's version, to be tried again with that neighbour's. */
    private final Set<String> unsuited = new HashSet<>();

    Follower(Kernel kernel) {
        this.kernel = kernel;
        this.roster = kernel.roster();
        this.stamps = kernel.site().stamps();
    }

    String follow(Map<Path, Stamps.Stamp> settled) throws Rejection {
        Set<String> changed = new HashSet<>();
        Set<String> gone = new HashSet<>();
        Set<String> arrived = new TreeSet<>();
        try (Survey survey = kernel.loading().survey()) {
            for (Map.Entry<Path, Stamps.Stamp> entry : settled.entrySet()) {
                Path location = entry.getKey();
                Set<String> files = entry.getValue().differences(stamps.taken(location));
                // An operation may have changed the files, or taken them in, since the watcher looked.
                if (!files.isEmpty() && stamps.of(location).equals(entry.getValue())) {
                    stamps.take(location, entry.getValue());
                    classify(survey.read(location), files, changed, gone, arrived);
                }
            }
            gone.removeAll(changed);
            survey.readUnloaded();
            roster.refresh(Preview.statuses(survey, List.of()));
        }
        unload(gone);
        reload(changed);
        load(arrived);
        return "";
    }

    private void classify(
            Survey.Reading reading, Set<String> files, Set<String> changed, Set<String> gone, Set<String> arrived) {
        String name = reading.name();
        for (Linked mod : roster.linked().values()) {
            boolean isItsPlace = mod.candidate().location().equals(reading.location());
            if (isItsPlace && (name == null || (reading.candidate() != null && !name.equals(mod.name())))) {
                gone.add(mod.name());
            } else if (isItsPlace || (name == null && mod.candidate().modDir().equals(reading.location()))) {
                if (files.stream().anyMatch(file -> isCode(file, mod.manifest()))) {
                    changed.add(mod.name());
                }
                return;
            }
        }
        if (name != null && roster.get(name) != null) {
            changed.add(name);
        } else if (name != null && !roster.isDismissed(name)) {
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
        List<LoadedMod> mods = roster.inOrder();
        Collections.reverse(mods);
        for (LoadedMod mod : mods) {
            if (gone.contains(mod.name())
                    && attempt(
                                    "unload",
                                    List.of(mod.name()),
                                    "its files are gone",
                                    () -> kernel.switching().unload(mod.name(), false))
                            == null) {
                roster.forget(mod.name());
            }
        }
    }

    /** Mods that are bound to each other are reloaded together: each one's new version may need the other's. */
    private void reload(Set<String> changed) {
        Set<String> pending = new HashSet<>(changed);
        pending.addAll(unsuited);
        for (String name : roster.inOrder().stream().map(LoadedMod::name).toList()) {
            LoadedMod mod = roster.get(name);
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
            ModStatus status = roster.status(name);
            if (status == null || roster.get(name) != null) {
                continue;
            }
            if (status.manifest().filter(Manifest::passive).isEmpty()
                    && !kernel.site().keptOff().names().contains(name)) {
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
