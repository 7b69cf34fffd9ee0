package dev.lamella.core.loading.link;

import dev.lamella.api.Manifest;
import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Version;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.layer.JarChecks;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.layer.ModuleOwners;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.loading.plan.Binding;
import dev.lamella.core.loading.plan.Environment;
import dev.lamella.core.loading.plan.Plan;
import dev.lamella.core.loading.plan.PlanInput;
import dev.lamella.core.loading.plan.Planner;
import dev.lamella.core.loading.plan.Request;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans scanned mods and builds their layers, for a start, a check, a reload and a roll-back alike. */
public final class Linker {
    /** The mods that can load, in order, and why the rest cannot. */
    public record Result(List<LinkedMod> order, List<Problem> problems, List<String> warnings) {
        /** Logs the plan's warnings, after those of each mod that is not just being restarted. */
        public void logWarnings(Set<String> restarted) {
            List<String> all = new ArrayList<>();
            for (LinkedMod mod : order) {
                if (!restarted.contains(mod.name())) {
                    all.addAll(mod.candidate().warnings());
                    all.addAll(JarChecks.warnings(mod.layer()));
                    JarChecks.forgottenEntry(mod.snapshot()).ifPresent(all::add);
                }
            }
            all.addAll(warnings);
            for (String warning : all) {
                Log.CORE.warn("{}", warning);
            }
        }
    }

    private final Home home;
    private final Platform platform;
    private final Map<String, Version> builtIns;
    private final DisabledMods disabledMods;
    private final SharedModules shared;
    private final ModManagerRegistry managers;

    /** {@code builtIns} has the versions of {@code lamella}, {@code java} and the host. */
    public Linker(
            Home home,
            Platform platform,
            Map<String, Version> builtIns,
            DisabledMods disabledMods,
            SharedModules shared,
            ModManagerRegistry managers) {
        this.home = home;
        this.platform = platform;
        this.builtIns = builtIns;
        this.disabledMods = disabledMods;
        this.shared = shared;
        this.managers = managers;
    }

    public boolean isBuiltIn(String name) {
        return builtIns.containsKey(name);
    }

    boolean isWantedAtStart(Manifest mod) {
        return !mod.passive()
                && platform.runs(mod.platform())
                && !disabledMods.names().contains(mod.name());
    }

    /** {@code loaded} is a live view of the loaded mods. */
    public Session begin(ModScan scan, Map<String, LinkedMod> loaded) {
        return new Session(scan, loaded);
    }

    /** Gives an unloaded mod a fresh layer over the snapshot that it had, bound to those of its mods that are loaded. */
    public LinkedMod relink(LinkedMod old, Map<String, LinkedMod> loaded) throws Rejection {
        Binding was = old.binding();
        for (String name : was.required()) {
            if (!loaded.containsKey(name)) {
                throw new Rejection(
                        old.name(), Code.DEPENDENCY_FAILED, "it needs " + name + ", which could not either.");
            }
        }
        List<String> optional =
                was.optional().stream().filter(loaded::containsKey).toList();
        var binding = new Binding(was.name(), was.required(), optional, was.manager());
        List<ModLayer> parents = binding.all().stream()
                .map(name -> Objects.requireNonNull(loaded.get(name)).layer())
                .toList();
        try {
            return new LinkedMod(old.planInput(), binding, managers.layer(old.snapshot(), parents, module -> null));
        } catch (BadInput e) {
            throw new Rejection(old.name(), Code.BAD_MODULE, e.getMessage());
        }
    }

    /**
     * Plans the mods of one scan, and builds the layers of the plan. A mod whose layer cannot be built changes the
     * plan, since a conflict may be lifted or an optional dependency lost, so planning and building are repeated until
     * they agree.
     */
    public final class Session implements ModuleOwners {
        private final ModScan scan;
        private final Map<String, LinkedMod> loaded;
        private final Map<String, Problem> excluded = new HashMap<>();
        /** The layers of earlier rounds, each good for as long as it gets the same parents. */
        private final Map<String, ModLayer> built = new HashMap<>();

        private @Nullable Map<String, String> owners;

        private Session(ModScan scan, Map<String, LinkedMod> loaded) {
            this.scan = scan;
            this.loaded = loaded;
        }

        /** Notes that a mod will not load, for a reason found outside. */
        public void exclude(Problem problem) {
            excluded.putIfAbsent(problem.mod(), problem);
        }

        /** Forgets the layers built so far, once code has run in them. */
        public void startAfresh() {
            built.clear();
        }

        /** Links all the mods that are not passive, as at start-up. */
        public Result linkAll() {
            return link(null, Map.of());
        }

        /**
         * Links some mods.
         *
         * @param restarting the loaded mods to link anew, each with the mods that it must stay bound to
         */
        public Result link(@Nullable Set<String> wanted, Map<String, Set<String>> restarting) {
            shared.find();
            Map<String, PlanInput> running = loadedExcept(restarting.keySet());
            while (true) {
                Map<String, ModScan.Entry> entries = new HashMap<>();
                Plan plan = Planner.plan(request(wanted, restarting, running, entries));
                Map<String, LinkedMod> linked = new LinkedHashMap<>();
                Set<String> planned = new HashSet<>();
                for (Binding binding : plan.order()) {
                    planned.add(binding.name());
                    ModLayer layer =
                            layer(binding, Objects.requireNonNull(entries.get(binding.name())), linked, planned);
                    if (layer != null) {
                        PlanInput input = planInput(layer.snapshot().candidate(), layer.snapshot(), true);
                        linked.put(binding.name(), new LinkedMod(input, binding, layer));
                    }
                }
                if (linked.size() == planned.size()) {
                    return new Result(List.copyOf(linked.values()), plan.problems(), plan.warnings());
                }
            }
        }

        private Map<String, PlanInput> loadedExcept(Set<String> restarting) {
            Map<String, PlanInput> running = new HashMap<>();
            for (LinkedMod mod : loaded.values()) {
                running.put(mod.name(), mod.planInput());
            }
            running.keySet().removeAll(restarting);
            return running;
        }

        private Request request(
                @Nullable Set<String> wanted,
                Map<String, Set<String>> restarting,
                Map<String, PlanInput> running,
                Map<String, ModScan.Entry> entries) {
            boolean nativeOnly = true;
            List<ModScan.Entry> plannable = new ArrayList<>();
            Map<String, Problem> known = new HashMap<>(excluded);
            for (ModScan.Entry scanned : scan.entries()) {
                Candidate candidate = scanned.candidate();
                Problem problem = scanned.problem();
                LinkedMod same = candidate == null || restarting.containsKey(candidate.name())
                        ? null
                        : loaded.get(candidate.name());
                if (candidate != null && (same == null || !same.runsFrom(candidate))) {
                    plannable.add(scanned);
                    nativeOnly &= candidate.manifest().isNative();
                } else if (candidate == null && problem != null) {
                    known.putIfAbsent(problem.mod(), problem);
                }
            }
            List<PlanInput> found = new ArrayList<>();
            for (ModScan.Entry scanned : plannable) {
                Candidate candidate = Objects.requireNonNull(scanned.candidate());
                // Only a mod's jar says which types it provides, so the jars are read for that only if somebody asks.
                boolean needsTypes =
                        !nativeOnly && platform.runs(candidate.manifest().platform());
                LinkedMod same = loaded.get(candidate.name());
                found.add(planInput(
                        candidate, needsTypes ? scanned.snapshot() : null, same != null && same.runsFrom(candidate)));
                entries.put(candidate.name(), scanned);
                if (scanned.problem() != null) {
                    known.putIfAbsent(candidate.name(), scanned.problem());
                }
            }
            var environment = new Environment(platform, builtIns, managers.builtInTypes(nativeOnly));
            return new Request(environment, found, running, known, disabledMods.names(), wanted, restarting);
        }

        /** A mod that is being installed goes by its package's name until it is {@code inPlace}. */
        private PlanInput planInput(Candidate candidate, @Nullable Snapshot snapshot, boolean inPlace) {
            List<String> types = snapshot == null
                    ? List.of()
                    : List.copyOf(snapshot.managers().keySet());
            boolean staged = !candidate.files().equals(candidate.modDir())
                    && !candidate.files().equals(candidate.location());
            String label = inPlace && staged ? home.label(candidate.location()) : candidate.label();
            return new PlanInput(candidate.manifest(), label, types);
        }

        /** The mod's layer; {@code null} if it cannot be built, or has to wait for the next round because a parent is. */
        private @Nullable ModLayer layer(
                Binding binding, ModScan.Entry scanned, Map<String, LinkedMod> linked, Set<String> planned) {
            Snapshot snapshot = scanned.snapshot();
            scanned.acknowledge();
            List<ModLayer> parents = new ArrayList<>();
            for (String name : binding.all()) {
                LinkedMod parent = planned.contains(name) ? linked.get(name) : loaded.get(name);
                if (parent == null) {
                    return null;
                }
                parents.add(parent.layer());
            }
            ModLayer layer = built.get(binding.name());
            if (snapshot != null && (layer == null || !layer.bound().equals(parents))) {
                try {
                    layer = managers.layer(snapshot, parents, this);
                    built.put(binding.name(), layer);
                } catch (BadInput e) {
                    exclude(new Problem(binding.name(), Code.BAD_MODULE, e.getMessage()));
                    return null;
                }
            }
            return layer;
        }

        @Override
        public @Nullable String modOf(String module) {
            if (owners == null) {
                Map<String, String> found = new HashMap<>();
                loaded.values().forEach(mod -> found.put(mod.snapshot().moduleName(), mod.name()));
                for (ModScan.Entry scanned : scan.entries()) {
                    Snapshot snapshot = scanned.snapshot();
                    if (snapshot != null) {
                        found.putIfAbsent(snapshot.moduleName(), snapshot.name());
                    }
                }
                owners = found;
            }
            return owners.get(module);
        }
    }
}
