package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State;
import dev.lamella.api.ModChange.State.Kind;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.state.DependencyRules;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.lifecycle.state.TextFileCheck;
import dev.lamella.core.lifecycle.state.UpdateNotes;
import dev.lamella.core.lifecycle.state.Updater;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.linkcheck.LinkCheck;
import dev.lamella.core.support.home.DataVersions;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@code load} or a {@code reload}: a load is a replacement with nothing to stop. All reading, planning,
 * linking and preparing is done, and the mods are asked whether they may stop, before the first mod stops.
 */
public final class ModReplacer {
    /** What is checked of new code before it runs. */
    enum Checks {
        ALL,
        /** Checks the version of its data, but not its links. */
        AS_AT_A_START,
        NONE;

        static Checks unless(boolean force) {
            return force ? NONE : ALL;
        }
    }

    private final Home home;
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final Updater updater;
    private final Linker linker;
    private final LinkCheck links;
    private final TextFileCheck textFiles;

    public ModReplacer(
            Home home,
            ModRegistry registry,
            ModTransitions transitions,
            Updater updater,
            Linker linker,
            LinkCheck links,
            TextFileCheck textFiles) {
        this.home = home;
        this.registry = registry;
        this.transitions = transitions;
        this.updater = updater;
        this.linker = linker;
        this.links = links;
        this.textFiles = textFiles;
    }

    /** Loads or reloads mods from the scan, with any change of their files between the old code and the new. */
    List<ModChange> replace(List<String> names, ModScan scan, @Nullable DiskChange change, Checks checks)
            throws Rejection {
        Set<String> targets = new LinkedHashSet<>(names);
        List<String> leaving = change == null ? List.of() : change.removedMods();
        List<String> stopping = Stream.concat(names.stream(), leaving.stream()).toList();
        boolean dryRun = change != null && change.isDryRun();
        Linker.Session linking = linker.begin(scan, registry.linked());
        for (ModScan.Entry scanned : scan.entries()) {
            Candidate candidate = scanned.candidate();
            if (candidate != null && candidate.manifest().isPreload()) {
                linking.exclude(DependencyRules.pinned(candidate.name()));
            }
        }
        for (LoadedMod dependent : registry.withDependents(stopping)) {
            if (leaving.contains(dependent.name())) {
                DependencyRules.requireUnpinned(dependent);
            } else if (!targets.contains(dependent.name())) {
                scan.keep(dependent.linked().snapshot());
            }
        }
        while (true) {
            // An attempt that was rolled back has loaded the old code anew.
            List<LoadedMod> old = registry.withDependents(stopping);
            List<LinkedMod> order = link(targets, leaving, old, linking);
            try {
                if (checks == Checks.ALL) {
                    links.requireNoneBroken(order, registry.linked());
                }
                if (checks != Checks.NONE) {
                    // An install has checked its own mods.
                    requireReadableData(order.stream()
                            .filter(mod -> change == null || !targets.contains(mod.name()))
                            .toList());
                }
                Set<String> toEnable = toEnable(order);
                // A plain load accepts a mod on the same terms as a start-up does, and a restarted dependent keeps the
                // translations that it had.
                textFiles.require(
                        old,
                        order.stream()
                                .filter(mod -> targets.contains(mod.name()) && (change != null || !old.isEmpty()))
                                .toList());
                List<UpdateNotes.Note> notes = swap(old, order, targets, toEnable, change);
                if (!dryRun) {
                    DataVersions.note(
                            home,
                            order.stream()
                                    .map(LinkedMod::manifest)
                                    .filter(mod -> toEnable.contains(mod.name()) && targets.contains(mod.name()))
                                    .toList());
                }
                List<ModChange> changes = changes(targets, old, order, toEnable);
                old.stream()
                        .filter(mod -> leaving.contains(mod.name()))
                        .forEach(mod ->
                                changes.add(State.of(Kind.UNLOADED, mod.linked().manifest())));
                notes.forEach(note -> changes.add(new ModChange.Warning(note.mod(), note.text())));
                return changes;
            } catch (Rejection e) {
                boolean several = e.problems().size() > 1 && e.first().code() != Code.BROKEN_LINK;
                if (several || !isDispensable(e.first().mod(), order, targets, old)) {
                    throw e;
                }
                // The mod was wanted only as an optional dependency, so the other mods can load without it.
                if (!dryRun) {
                    Log.CORE.warn("{}", e.first().message());
                    registry.fail(e.first());
                }
                linking.exclude(e.first());
                linking.startAfresh();
            }
        }
    }

    private void requireReadableData(List<LinkedMod> order) throws Rejection {
        DataVersions versions = DataVersions.readOrWarn(home);
        for (LinkedMod mod : order) {
            LoadedMod was = registry.get(mod.name());
            if (was == null || !was.linked().runsFrom(mod.candidate())) {
                int inUse = was == null ? 0 : was.linked().manifest().dataVersion();
                versions.requireReadable(mod.manifest(), mod.candidate().modDir(), inUse);
            }
        }
    }

    private static List<ModChange> changes(
            Set<String> targets, List<LoadedMod> old, List<LinkedMod> order, Set<String> toEnable) {
        Map<String, String> previous = new HashMap<>();
        old.forEach(mod -> previous.put(mod.name(), Text.version(mod.linked().manifest())));
        List<ModChange> changes = new ArrayList<>();
        for (LinkedMod mod : order) {
            boolean target = targets.contains(mod.name());
            Kind kind = !previous.containsKey(mod.name()) ? Kind.LOADED : target ? Kind.RELOADED : Kind.RESTARTED;
            changes.add(
                    new State(kind, mod.name(), previous.getOrDefault(mod.name(), ""), Text.version(mod.manifest())));
            if (target && !toEnable.contains(mod.name())) {
                changes.add(State.of(Kind.STILL_DISABLED, mod.manifest()));
            }
        }
        return changes;
    }

    private static List<LinkedMod> link(
            Set<String> targets, List<String> leaving, List<LoadedMod> old, Linker.Session linking) throws Rejection {
        Map<String, Set<String>> restarting = new HashMap<>();
        for (LoadedMod mod : old) {
            restarting.put(
                    mod.name(),
                    targets.contains(mod.name())
                            ? Set.of()
                            : mod.linked().binding().all().stream()
                                    .filter(name -> !leaving.contains(name))
                                    .collect(Collectors.toSet()));
        }
        Set<String> wanted = new HashSet<>(targets);
        wanted.addAll(restarting.keySet());
        leaving.forEach(wanted::remove);
        Linker.Result result = linking.link(wanted, restarting);
        for (LinkedMod mod : result.order()) {
            wanted.remove(mod.name());
        }
        if (!wanted.isEmpty()) {
            throw new Rejection(rootCausesFirst(result.problems(), targets, wanted));
        }
        restarting.keySet().removeAll(targets);
        result.logWarnings(restarting.keySet());
        return result.order();
    }

    /**
     * Orders the problems with the root causes first. If a new version cannot load, the problems of its dependents add
     * no information and are left out.
     */
    private static List<Problem> rootCausesFirst(List<Problem> problems, Set<String> targets, Set<String> lost) {
        boolean targetLost = !Collections.disjoint(lost, targets);
        List<Problem> telling = new ArrayList<>();
        for (Problem problem : problems) {
            boolean isTarget = targets.contains(problem.mod());
            if (isTarget || !(targetLost && lost.contains(problem.mod()) && problem.code() == Code.DEPENDENCY_FAILED)) {
                telling.add(problem);
            }
        }
        telling.sort(Comparator.comparing((Problem problem) -> !targets.contains(problem.mod()))
                .thenComparing(problem -> problem.code() == Code.DEPENDENCY_FAILED));
        return telling;
    }

    /** Returns the mods that will be enabled: the new mods, and the mods that are enabled now. */
    private Set<String> toEnable(List<LinkedMod> order) throws Rejection {
        Set<String> toEnable = new HashSet<>();
        for (LinkedMod mod : order) {
            LoadedMod was = registry.get(mod.name());
            if (was == null ? transitions.enablesAtLoad(mod) : registry.isToBeEnabled(was)) {
                DependencyRules.requireDependencies(mod, registry, toEnable);
                toEnable.add(mod.name());
            }
        }
        return toEnable;
    }

    private List<UpdateNotes.Note> swap(
            List<LoadedMod> old,
            List<LinkedMod> order,
            Set<String> targets,
            Set<String> toEnable,
            @Nullable DiskChange change)
            throws Rejection {
        List<LoadedMod> fresh = create(order);
        try {
            if (!old.isEmpty()) {
                prepare(fresh);
                transitions.askToStop(old, true);
            }
            return change != null && change.isDryRun()
                    ? List.of()
                    : updater.run(new Updater.Plan(old, fresh, targets, toEnable), change);
        } finally {
            for (int i = fresh.size() - 1; i >= 0; i--) {
                if (!fresh.get(i).hasBegun()) {
                    transitions.discard(fresh.get(i));
                }
            }
        }
    }

    /** A mod keeps its place in the load order, unless it is now bound to one that comes later. */
    private List<LoadedMod> create(List<LinkedMod> order) throws Rejection {
        Map<String, LoadedMod> fresh = new LinkedHashMap<>();
        for (LinkedMod mod : order) {
            LoadedMod was = registry.get(mod.name());
            boolean keepsPlace = was != null;
            for (String name : mod.binding().all()) {
                LoadedMod parent = fresh.containsKey(name) ? fresh.get(name) : registry.require(name);
                keepsPlace = keepsPlace
                        && was != null
                        && parent.scope().rank() < was.scope().rank();
            }
            fresh.put(
                    mod.name(),
                    transitions.create(
                            mod, was != null && keepsPlace ? was.scope().rank() : registry.nextRank()));
            if (was != null) {
                Objects.requireNonNull(fresh.get(mod.name()))
                        .scope()
                        .gate()
                        .stats()
                        .inherit(was.scope().gate().stats());
            }
        }
        return List.copyOf(fresh.values());
    }

    /**
     * Loads the classes that the old versions have used, and lets the managers that are staying compile their mods. The
     * constructor of a native mod's entry is the mod's own code, so it does not run yet.
     */
    private void prepare(List<LoadedMod> fresh) throws Rejection {
        Set<String> names = new HashSet<>();
        for (LoadedMod mod : fresh) {
            names.add(mod.name());
            LoadedMod was = registry.get(mod.name());
            if (was != null) {
                mod.linked().layer().loader().prepareLike(was.linked().layer().loader());
            }
            if (!mod.linked().manifest().isNative()
                    && !names.contains(mod.linked().binding().manager())) {
                transitions.prepare(mod);
            }
        }
    }

    private static boolean isDispensable(String name, List<LinkedMod> order, Set<String> targets, List<LoadedMod> old) {
        Set<String> needed = new HashSet<>(targets);
        old.forEach(mod -> needed.add(mod.name()));
        boolean planned = false;
        for (int i = order.size() - 1; i >= 0; i--) {
            planned |= order.get(i).name().equals(name);
            if (needed.contains(order.get(i).name())) {
                needed.addAll(order.get(i).binding().required());
            }
        }
        return planned && !needed.contains(name);
    }
}
