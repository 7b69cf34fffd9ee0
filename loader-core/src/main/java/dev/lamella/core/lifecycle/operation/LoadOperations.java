package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State;
import dev.lamella.api.ModChange.State.Kind;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.state.DependencyRules;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.ModsLock;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The operations that read mods from the disk: {@code load} and {@code reload}. */
public final class LoadOperations {
    private static final Set<Code> WAITING = Set.of(
            Code.MISSING_DEPENDENCY,
            Code.WRONG_VERSION,
            Code.DEPENDENCY_FAILED,
            Code.DEPENDENCY_DISABLED,
            Code.UNKNOWN_TYPE);

    private final ModRegistry registry;

    private final ModScanner scanner;
    private final Linker linker;
    private final ModReplacer replacer;
    private final DisabledMods disabledMods;
    private final DuplicateFinder duplicates;

    public LoadOperations(
            ModRegistry registry,
            ModScanner scanner,
            Linker linker,
            ModReplacer replacer,
            DisabledMods disabledMods,
            List<Path> roots) {
        this.replacer = replacer;
        this.registry = registry;

        this.scanner = scanner;
        this.linker = linker;
        this.disabledMods = disabledMods;
        this.duplicates = new DuplicateFinder(roots, registry);
    }

    List<ModChange> rescan() throws Rejection {
        try (ModsLock.Held reading = lock("");
                ModScan scan = scanner.begin(registry.linked())) {
            readUnloaded(scan);
            return List.of();
        }
    }

    private ModsLock.Held lock(String mod) throws Rejection {
        try {
            return scanner.lockForReading();
        } catch (BadInput e) {
            throw new Rejection(mod, Code.REFUSED, e.getMessage());
        }
    }

    private void readUnloaded(ModScan scan) throws Rejection {
        scan.readUnloaded();
        registry.refresh(scan.statuses());
    }

    List<ModChange> load(List<String> names, boolean force) throws Rejection {
        return load(names, ModReplacer.Checks.unless(force));
    }

    List<ModChange> load(List<String> names, ModReplacer.Checks checks) throws Rejection {
        List<ModChange> changes = new ArrayList<>();
        List<String> wanted = new ArrayList<>();
        for (String name : new LinkedHashSet<>(names)) {
            LoadedMod loaded = registry.get(name);
            if (loaded == null) {
                wanted.add(name);
            } else {
                changes.add(State.of(Kind.UNCHANGED, loaded.linked().manifest()));
            }
        }
        changes.addAll(wanted.isEmpty() ? List.of() : loadFromDisk(wanted, checks));
        return changes;
    }

    private List<ModChange> loadFromDisk(List<String> names, ModReplacer.Checks checks) throws Rejection {
        ModsLock.Held reading = lock(names.get(0));
        try (reading;
                ModScan scan = scanner.begin(registry.linked())) {
            readUnloaded(scan);
            for (String name : names) {
                if (!isFound(name, scan)) {
                    throw registry.notFound(name);
                }
                if (disabledMods.names().contains(name)) {
                    throw new Rejection(
                            name,
                            Code.REFUSED,
                            name + " is switched off with disable --keep. Run: enable " + Text.word(name));
                }
            }
            return replacer.replace(names, scan, null, checks);
        } catch (Rejection e) {
            Set<String> seen = new HashSet<>();
            for (Problem problem : e.problems()) {
                if (seen.add(problem.mod()) && showsFailure(problem.mod(), names)) {
                    registry.fail(problem);
                }
            }
            throw e;
        }
    }

    /**
     * Whether a mod's status should show the new failure. It does if the mod had already failed, or if it was requested
     * and has never run. An idle mod stays idle.
     */
    private boolean showsFailure(String mod, List<String> asked) {
        ModStatus status = registry.status(mod);
        if (status == null || status.state() != ModState.UNLOADED) {
            return status != null && status.state() == ModState.FAILED;
        }
        boolean idle = registry.isDismissed(mod)
                || disabledMods.names().contains(mod)
                || status.manifest().filter(Manifest::passive).isPresent();
        return asked.contains(mod) && !idle;
    }

    /**
     * Whether the scan contains the mod. If the mod is there but cannot be read, the operation is rejected with that
     * problem.
     */
    private static boolean isFound(String name, ModScan scan) throws Rejection {
        List<ModScan.Entry> entries = scan.named(name);
        if (!entries.isEmpty() && entries.stream().allMatch(entry -> entry.candidate() == null)) {
            throw new Rejection(Objects.requireNonNull(entries.get(0).problem()));
        }
        return !entries.isEmpty();
    }

    /** Replaces some mods together, which lets a mod and its dependents change version at once. */
    List<ModChange> reload(List<String> names, boolean force) throws Rejection {
        List<String> tried = new ArrayList<>();
        try (ModsLock.Held reading = lock(names.get(0));
                ModScan scan = scanner.begin(registry.linked())) {
            for (String name : names) {
                LoadedMod mod = registry.require(name);
                DependencyRules.requireUnpinned(mod);
                readAgain(mod.linked(), scan);
                scan.named(name).stream()
                        .map(ModScan.Entry::candidate)
                        .filter(Objects::nonNull)
                        .forEach(found -> tried.add(Text.title(found.manifest())));
            }
            return replacer.replace(names, scan, null, ModReplacer.Checks.unless(force));
        } catch (Rejection e) {
            throw e.concerning(tried);
        }
    }

    /** Reads as little of the root as it can, so that a reload takes no longer among a thousand mods than among ten. */
    private void readAgain(LinkedMod mod, ModScan scan) throws Rejection {
        ModScan.Entry entry = scan.read(mod.candidate().location());
        Candidate fresh = entry.candidate();
        Problem unreadable = entry.problem();
        entry.acknowledge();
        if (fresh == null && unreadable != null) {
            throw new Rejection(mod.name(), unreadable.code(), unreadable.message());
        }
        if (fresh == null || !fresh.name().equals(mod.name()) || namesUnloadedMods(fresh.manifest(), mod)) {
            scan.readUnloaded();
        } else {
            duplicates.readInto(scan);
        }
        if (!isFound(mod.name(), scan)) {
            throw new Rejection(
                    mod.name(),
                    Code.NOT_FOUND,
                    mod.planInput().label() + " no longer holds " + mod.name()
                            + ", which goes on running. Put it back, or run: unload " + Text.word(mod.name()));
        }
    }

    private boolean namesUnloadedMods(Manifest manifest, LinkedMod old) {
        return !manifest.type().equals(old.manifest().type())
                || Stream.concat(manifest.dependencies().stream(), manifest.optionalDependencies().stream())
                        .anyMatch(relation ->
                                registry.get(relation.name()) == null && !linker.isBuiltIn(relation.name()));
    }

    /** Retries the failed mods that were waiting for a mod that has just arrived or changed. */
    List<ModChange> loadWaitingFor(String arrived) {
        List<ModChange> changes = new ArrayList<>();
        for (Deque<String> arrivals = new ArrayDeque<>(List.of(arrived)); !arrivals.isEmpty(); ) {
            String name = arrivals.remove();
            for (ModStatus status : registry.statuses()) {
                if (waitsFor(status, name) && registry.get(status.name()) == null) {
                    try {
                        changes.addAll(load(List.of(status.name()), false));
                        arrivals.add(status.name());
                    } catch (Rejection e) {
                        Log.CORE.warn("{}", e.first().message());
                    }
                }
            }
        }
        return changes;
    }

    private boolean waitsFor(ModStatus status, String other) {
        Manifest manifest = status.manifest().orElse(null);
        LinkedMod loaded = registry.linked().get(other);
        if (manifest == null
                || manifest.passive()
                || status.problem()
                        .filter(problem -> WAITING.contains(problem.code()))
                        .isEmpty()) {
            return false;
        }
        boolean mayProvideItsType = loaded == null
                ? !manifest.isNative()
                : loaded.planInput().types().contains(manifest.type());
        return mayProvideItsType
                || manifest.dependencies().stream()
                        .anyMatch(relation -> relation.name().equals(other));
    }
}
