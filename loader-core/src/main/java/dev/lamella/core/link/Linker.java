package dev.lamella.core.link;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.layer.ModLayer;
import dev.lamella.core.layer.ModuleOwners;
import dev.lamella.core.layer.Snapshot;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.plan.Binding;
import dev.lamella.core.plan.Contender;
import dev.lamella.core.plan.Environment;
import dev.lamella.core.plan.Plan;
import dev.lamella.core.plan.Planner;
import dev.lamella.core.plan.Request;
import dev.lamella.core.text.BadInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans, and builds the layers of the plan. A mod whose layer cannot be built changes the plan, since a conflict may be
 * lifted or an optional dependency lost, so both repeat until they agree.
 */
public final class Linker implements ModuleOwners {
    /** The mods that can load, in order, and why the rest cannot. */
    public record Result(List<Linked> order, List<Problem> problems, List<String> warnings) {}

    private final Site site;
    private final Survey survey;
    private final Map<String, Linked> loaded;
    private final Map<String, Problem> bad = new HashMap<>();
    /** The layers of earlier rounds, each good for as long as it gets the same parents. */
    private final Map<String, ModLayer> built = new HashMap<>();

    private @Nullable Map<String, String> owners;

    /** {@code loaded} is a live view of the loaded mods. */
    public Linker(Site site, Survey survey, Map<String, Linked> loaded) {
        this.site = site;
        this.survey = survey;
        this.loaded = loaded;
    }

    /** Notes that a mod will not load, for a reason found outside. */
    public void exclude(Problem problem) {
        bad.putIfAbsent(problem.mod(), problem);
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
        site.shared().find();
        Map<String, Contender> running = new Running(loaded, restarting.keySet());
        while (true) {
            Map<String, Survey.Reading> readings = new HashMap<>();
            Plan plan = Planner.plan(request(wanted, restarting, running, readings));
            Map<String, Linked> linked = new LinkedHashMap<>();
            Set<String> planned = new HashSet<>();
            for (Binding binding : plan.order()) {
                planned.add(binding.name());
                ModLayer layer = layer(binding, Objects.requireNonNull(readings.get(binding.name())), linked, planned);
                if (layer != null) {
                    linked.put(
                            binding.name(),
                            new Linked(
                                    contender(layer.snapshot().candidate(), layer.snapshot(), true), binding, layer));
                }
            }
            if (linked.size() == planned.size()) {
                return new Result(List.copyOf(linked.values()), plan.problems(), plan.warnings());
            }
        }
    }

    private Request request(
            @Nullable Set<String> wanted,
            Map<String, Set<String>> restarting,
            Map<String, Contender> running,
            Map<String, Survey.Reading> readings) {
        boolean nativeOnly = true;
        List<Survey.Reading> sound = new ArrayList<>();
        Map<String, Problem> known = new HashMap<>(bad);
        for (Survey.Reading reading : survey.readings()) {
            Candidate candidate = reading.candidate();
            Problem problem = reading.problem();
            Linked same =
                    candidate == null || restarting.containsKey(candidate.name()) ? null : loaded.get(candidate.name());
            if (candidate != null && (same == null || !same.runsFrom(candidate))) {
                sound.add(reading);
                nativeOnly &= candidate.manifest().isNative();
            } else if (candidate == null && problem != null) {
                known.putIfAbsent(problem.mod(), problem);
            }
        }
        List<Contender> found = new ArrayList<>();
        for (Survey.Reading reading : sound) {
            Candidate candidate = Objects.requireNonNull(reading.candidate());
            // Only a mod's jar says which types it provides, so the jars are read for that only if somebody asks.
            boolean needsTypes =
                    !nativeOnly && site.platform().runs(candidate.manifest().platform());
            Linked same = loaded.get(candidate.name());
            found.add(contender(
                    candidate, needsTypes ? reading.snapshot() : null, same != null && same.runsFrom(candidate)));
            readings.put(candidate.name(), reading);
            if (reading.problem() != null) {
                known.putIfAbsent(candidate.name(), reading.problem());
            }
        }
        var environment = new Environment(
                site.platform(), site.builtIns(), site.managers().builtInTypes(nativeOnly));
        return new Request(environment, found, running, known, site.keptOff().names(), wanted, restarting);
    }

    /** A mod that is being installed goes by its package's name until it is {@code inPlace}. */
    private Contender contender(Candidate candidate, @Nullable Snapshot snapshot, boolean inPlace) {
        List<String> types =
                snapshot == null ? List.of() : List.copyOf(snapshot.managers().keySet());
        boolean staged = !candidate.files().equals(candidate.modDir());
        String label = inPlace && staged ? site.home().label(candidate.location()) : candidate.label();
        return new Contender(candidate.manifest(), label, types);
    }

    /** The mod's layer; {@code null} if it is bad, or has to wait for the next round because a parent is. */
    private @Nullable ModLayer layer(
            Binding binding, Survey.Reading reading, Map<String, Linked> linked, Set<String> planned) {
        Snapshot snapshot = reading.snapshot();
        reading.acknowledge();
        List<ModLayer> parents = new ArrayList<>();
        for (String name : binding.all()) {
            Linked parent = planned.contains(name) ? linked.get(name) : loaded.get(name);
            if (parent == null) {
                return null;
            }
            parents.add(parent.layer());
        }
        ModLayer layer = built.get(binding.name());
        if (snapshot != null && (layer == null || !layer.bound().equals(parents))) {
            try {
                layer = site.managers().layer(snapshot, parents, this);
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
            for (Survey.Reading reading : survey.readings()) {
                Snapshot snapshot = reading.snapshot();
                if (snapshot != null) {
                    found.putIfAbsent(snapshot.moduleName(), snapshot.name());
                }
            }
            owners = found;
        }
        return owners.get(module);
    }
}
