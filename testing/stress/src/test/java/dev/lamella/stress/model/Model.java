package dev.lamella.stress.model;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Problem.Code;
import dev.lamella.stress.Puppets;
import dev.lamella.stress.model.Call.Hook;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** What the manual says of planning and the lifecycle, on plain maps. An operation changes it and lists its calls. */
final class Model {
    /** A loaded mod. */
    record Loaded(Spec spec, boolean enabled, Set<String> bound) {
        Loaded enabled(boolean now) {
            return new Loaded(spec, now, bound);
        }
    }

    final Map<String, Spec> disk = new TreeMap<>();
    final Map<String, Loaded> loaded = new TreeMap<>();
    final List<Call> calls = new ArrayList<>();
    /** Why the operation must be refused; the runtime may give any of these reasons. */
    final Set<Code> refusals = EnumSet.noneOf(Code.class);

    /** The mods whose code turns out to fail, in this start or operation. */
    final Set<String> broken = new TreeSet<>();

    /** The mod that the operation names. Unlike those that it draws in, it may come back disabled. */
    private String asked;

    private final Set<String> touched = new TreeSet<>();

    Model copy() {
        var copy = new Model();
        copy.disk.putAll(disk);
        copy.loaded.putAll(loaded);
        return copy;
    }

    /** A start in which the given calls throw. */
    void start(Set<Call> failing) {
        Set<String> wanted = wantedAtStart();
        List<String> enabled = new ArrayList<>();
        for (boolean preload : List.of(true, false)) {
            List<String> order = ordered(wanted).stream()
                    .filter(name -> disk.get(name).preload() == preload)
                    .toList();
            for (String name : order) {
                if (failing.contains(new Call(name, Hook.PREPARE))) {
                    broken.add(name);
                } else if (wantedAtStart().contains(name)) {
                    load(disk.get(name));
                    if (failing.contains(new Call(name, Hook.LOAD))) {
                        loaded.remove(name);
                        broken.add(name);
                    }
                }
            }
            for (String name : order) {
                if (loaded.containsKey(name) && canEnable(name)) {
                    calls.add(new Call(name, Hook.ENABLE));
                    if (!failing.contains(new Call(name, Hook.ENABLE))) {
                        loaded.put(name, loaded.get(name).enabled(true));
                        enabled.add(name);
                    }
                }
            }
        }
        enabled.forEach(name -> calls.add(new Call(name, Hook.READY)));
    }

    private Set<String> wantedAtStart() {
        Set<String> wanted = new TreeSet<>();
        disk.values().stream()
                .filter(spec -> !spec.passive() && obstacles(spec, true).isEmpty())
                .forEach(spec -> gather(spec, wanted, true));
        return wanted;
    }

    /**
     * An operation in which no call throws. If it leaves {@link #refusals}, this model is to be dropped.
     *
     * @param made the calls that the runtime has made for it
     */
    void apply(Step step, List<Call> made) {
        made.forEach(call -> touched.add(call.mod()));
        String name = step.mod();
        asked = name;
        Loaded mod = loaded.get(name);
        if (step.verb() == (mod == null ? Step.Verb.LOAD : Step.Verb.RELOAD) && breaksLink(name)) {
            refusals.add(Code.BROKEN_LINK);
        }
        if (mod == null) {
            applyToUnloaded(step.verb(), disk.get(name));
            return;
        }
        switch (step.verb()) {
            case LOAD -> {}
            case ENABLE -> enable(name, step.cascade());
            case DISABLE -> disable(name, step.cascade());
            case UNLOAD -> unload(name, step.cascade());
            case REACTIVATE -> {
                List<String> stopped = disable(name, step.cascade());
                enable(name, step.cascade());
                stopped.forEach(other -> enable(other, false));
            }
            case RELOAD -> reload(name);
        }
    }

    /** Whether taking a mod from the disk would break a link that is not broken already. */
    private boolean breaksLink(String name) {
        boolean callerRuns = loaded.containsKey(History.CALLER);
        if (callerRuns && isBroken(current(History.CALLER), current(Puppets.ENGINE))) {
            return false;
        }
        return name.equals(History.CALLER)
                ? isBroken(disk.get(name), current(Puppets.ENGINE))
                : name.equals(Puppets.ENGINE) && callerRuns && isBroken(current(History.CALLER), disk.get(name));
    }

    private static boolean isBroken(Spec caller, Spec engine) {
        return caller.link() == Spec.Link.CALLS_ENGINE && engine.link() == Spec.Link.LACKS_METHOD;
    }

    private void applyToUnloaded(Step.Verb verb, Spec spec) {
        if (verb == Step.Verb.LOAD && spec.condition() != Spec.Condition.DELETED) {
            refusals.addAll(obstacles(spec, false));
            if (refusals.isEmpty()) {
                bringUp(spec, true);
            }
        } else if (verb != Step.Verb.UNLOAD) {
            refusals.add(Code.NOT_FOUND);
        }
    }

    /** Why a mod's files cannot load beside the loaded mods. */
    Set<Code> obstacles(Spec spec, boolean atStart) {
        Set<Code> codes = EnumSet.noneOf(Code.class);
        switch (spec.condition()) {
            case SOUND -> {}
            case BAD_MANIFEST -> codes.add(Code.BAD_MANIFEST);
            case DAMAGED_LIBRARY -> codes.add(Code.BAD_MODULE);
            case DELETED -> codes.add(Code.NOT_FOUND);
        }
        if (broken.contains(spec.name())) {
            codes.add(Code.CALLBACK_FAILED);
        }
        if (spec.preload() && !atStart) {
            codes.add(Code.PINNED);
        }
        for (Spec.Edge edge : spec.relations()) {
            if (edge.required()) {
                Spec other = current(edge.to());
                if (!edge.accepts(other)) {
                    codes.add(Code.WRONG_VERSION);
                }
                if (!atStart
                        && !spec.name().equals(asked)
                        && loaded.containsKey(edge.to())
                        && !loaded.get(edge.to()).enabled()) {
                    codes.add(Code.DEPENDENCY_DISABLED);
                }
                if (spec.preload() && !other.preload()) {
                    codes.add(Code.PRELOAD_DEPENDENCY);
                }
                if (!available(edge.to(), atStart)) {
                    codes.add(
                            other.condition() == Spec.Condition.DELETED
                                    ? Code.MISSING_DEPENDENCY
                                    : Code.DEPENDENCY_FAILED);
                    // The runtime may lead with the root cause.
                    codes.addAll(obstacles(other, atStart));
                    if (spec.type() == Spec.Type.CUSTOM && edge.to().equals(Puppets.ENGINE)) {
                        codes.add(Code.UNKNOWN_TYPE);
                    }
                }
            }
        }
        return codes;
    }

    private Spec current(String name) {
        return loaded.containsKey(name) ? loaded.get(name).spec() : disk.get(name);
    }

    private boolean available(String name, boolean atStart) {
        return loaded.containsKey(name) || obstacles(disk.get(name), atStart).isEmpty();
    }

    /** Adds a mod, the unloaded ones that it needs and the passive ones that it can use. */
    private void gather(Spec spec, Set<String> wanted, boolean atStart) {
        wanted.add(spec.name());
        for (Spec.Edge edge : spec.relations()) {
            Spec other = disk.get(edge.to());
            boolean usable = other.passive() && edge.accepts(other) && available(edge.to(), atStart);
            if (!loaded.containsKey(edge.to()) && (edge.required() || usable)) {
                gather(other, wanted, atStart);
            }
        }
    }

    private List<String> ordered(Set<String> wanted) {
        List<String> order = new ArrayList<>();
        for (boolean preload : List.of(true, false)) {
            Set<String> left = new TreeSet<>(wanted);
            left.removeIf(name -> disk.get(name).preload() != preload);
            Set<String> graph = Set.copyOf(left);
            while (!left.isEmpty()) {
                String next = left.stream()
                        .filter(name -> left.stream().noneMatch(other -> uses(name, other)))
                        .min(Comparator.comparing((String name) -> phase(name, graph))
                                .thenComparing(name -> name))
                        .orElseThrow();
                left.remove(next);
                order.add(next);
            }
        }
        return order;
    }

    private boolean uses(String name, String other) {
        return disk.get(name).relations().stream()
                .anyMatch(edge -> edge.to().equals(other) && edge.accepts(disk.get(other)));
    }

    private LoadingPhase phase(String name, Set<String> graph) {
        return graph.stream()
                .filter(user -> uses(user, name))
                .map(user -> phase(user, graph))
                .reduce(disk.get(name).phase(), BinaryOperator.minBy(Comparator.naturalOrder()));
    }

    /** Loads a mod in a running home, after it has loaded and enabled those that the mod draws in. */
    private void bringUp(Spec spec, boolean enabled) {
        Set<String> drawnIn = new TreeSet<>();
        gather(spec, drawnIn, false);
        drawnIn.remove(spec.name());
        // Whether a mod that is only restarted draws in passive mods is open, so the runtime's choice stands.
        drawnIn.removeIf(name -> !spec.name().equals(asked) && !touched.contains(name));
        for (String name : ordered(drawnIn)) {
            load(disk.get(name));
            enable(name, false);
        }
        load(spec);
        if (enabled) {
            enable(spec.name(), false);
        }
    }

    private void load(Spec spec) {
        Set<String> bound = new TreeSet<>();
        for (Spec.Edge edge : spec.relations()) {
            if (loaded.containsKey(edge.to()) && edge.accepts(current(edge.to()))) {
                bound.add(edge.to());
            } else if (edge.required()) {
                refusals.add(Code.WRONG_VERSION);
            }
        }
        loaded.put(spec.name(), new Loaded(spec, false, bound));
        calls.add(new Call(spec.name(), Hook.LOAD));
    }

    private boolean canEnable(String name) {
        return loaded.get(name).spec().required().stream()
                .allMatch(other -> loaded.get(other).enabled());
    }

    private void enable(String name, boolean cascade) {
        Loaded mod = loaded.get(name);
        if (mod.enabled()) {
            return;
        }
        if (cascade) {
            mod.spec().required().forEach(other -> enable(other, true));
        }
        if (!canEnable(name)) {
            refusals.add(Code.DEPENDENCY_DISABLED);
        }
        loaded.put(name, mod.enabled(true));
        calls.add(new Call(name, Hook.ENABLE));
        calls.add(new Call(name, Hook.READY));
    }

    /** Returns the mods that it stopped, each after those that it is bound to. */
    private List<String> disable(String name, boolean cascade) {
        List<String> mods = loaded.get(name).enabled() ? withUsers(name, Loaded::enabled) : List.of();
        protect(mods, cascade);
        for (String each : mods) {
            loaded.put(each, loaded.get(each).enabled(false));
            calls.add(new Call(each, Hook.CHECK_DISABLE));
            calls.add(new Call(each, Hook.DISABLE));
        }
        return mods;
    }

    /** Returns the mods that it unloaded as they were, each after those that it was bound to. */
    private List<Loaded> unload(String name, boolean cascade) {
        List<String> mods = withUsers(name, mod -> true);
        protect(mods, cascade);
        List<Loaded> unloaded = mods.stream().map(loaded::remove).toList();
        for (Loaded mod : unloaded) {
            if (mod.enabled()) {
                calls.add(new Call(mod.spec().name(), Hook.CHECK_DISABLE));
                calls.add(new Call(mod.spec().name(), Hook.DISABLE));
            }
            calls.add(new Call(mod.spec().name(), Hook.CHECK_UNLOAD));
            calls.add(new Call(mod.spec().name(), Hook.UNLOAD));
        }
        return unloaded;
    }

    private void protect(List<String> mods, boolean cascade) {
        if (mods.size() > 1 && !cascade) {
            refusals.add(Code.IN_USE);
        }
        if (mods.stream().anyMatch(name -> loaded.get(name).spec().preload())) {
            refusals.add(Code.PINNED);
        }
    }

    private void reload(String name) {
        List<Loaded> before = unload(name, true);
        refusals.addAll(obstacles(disk.get(name), false));
        Spec fresh = disk.get(name);
        // A binding protects, even an optional one.
        if (before.stream()
                .filter(user -> user.bound().contains(name))
                .map(Loaded::spec)
                .flatMap(user -> user.relations().stream()
                        .filter(edge -> edge.required() || !user.required().contains(name)))
                .anyMatch(edge -> edge.to().equals(name) && !edge.accepts(fresh))) {
            refusals.add(Code.WRONG_VERSION);
        }
        for (Loaded old : before) {
            boolean target = old.spec().name().equals(name);
            if (refusals.isEmpty()) {
                bringUp(target ? fresh : old.spec(), old.enabled());
            }
        }
    }

    /** A mod, then those of the given kind that are bound to it, directly or through others of that kind. */
    List<String> withUsers(String name, Predicate<Loaded> kind) {
        List<String> mods = new ArrayList<>(List.of(name));
        for (String other : History.NAMES) {
            Loaded mod = loaded.get(other);
            if (mod != null && kind.test(mod) && !Collections.disjoint(mod.bound(), mods)) {
                mods.add(other);
            }
        }
        return mods;
    }
}
