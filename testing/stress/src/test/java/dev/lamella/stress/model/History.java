package dev.lamella.stress.model;

import dev.lamella.api.LoadingPhase;
import dev.lamella.stress.Puppets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** The life of one runtime: its mods at the start, the faults of its start and of its shutdown, and the steps between. */
record History(List<Spec> mods, List<Fault> atStart, List<Step> steps, List<Fault> atShutdown) {
    /** A mod names only those before it, so there are no cycles. This order is on purpose not the alphabet's. */
    static final List<String> NAMES = List.of("p", Puppets.ENGINE, "o", "d", "b", "e", "a", "c");

    /** The mod that may call into the engine's classes. No other depends on it, so it is never drawn in. */
    static final String CALLER = "c";

    /** The mods that keep no state, and so can overlap to the end. The others take over in {@code onLoad}. */
    static final Set<String> STATELESS = Set.of("b", "a", "c");

    private static final Set<String> PRELOAD = Set.of("p", "o");

    static Arbitrary<History> any() {
        Arbitrary<List<Spec>> mods =
                Combinators.combine(NAMES.stream().map(History::spec).toList()).as(List::copyOf);
        Arbitrary<List<Step>> steps = step().list().ofMaxSize(100).withSizeDistribution(RandomDistribution.uniform());
        return Combinators.combine(mods, faults(30), steps, faults(30)).as(History::new);
    }

    private static Arbitrary<Step> step() {
        Arbitrary<String> names = Arbitraries.frequency(NAMES.stream()
                .map(name -> Tuple.of(PRELOAD.contains(name) ? 1 : 6, name))
                .toList());
        Arbitrary<Step.Verb> verbs = Arbitraries.frequency(
                Tuple.of(5, Step.Verb.LOAD),
                Tuple.of(3, Step.Verb.ENABLE),
                Tuple.of(2, Step.Verb.DISABLE),
                Tuple.of(1, Step.Verb.UNLOAD),
                Tuple.of(2, Step.Verb.REACTIVATE),
                Tuple.of(5, Step.Verb.RELOAD));
        Arbitrary<Optional<Spec>> written = names.flatMap(History::spec).optional(0.3);
        // Without these, few reloads would meet a new version.
        Arbitrary<Step> update = Combinators.combine(names.flatMap(History::spec), faults(14))
                .as((spec, faults) -> new Step(Optional.of(spec), Step.Verb.RELOAD, spec.name(), false, faults));
        return Arbitraries.frequencyOf(
                Tuple.of(
                        3,
                        Combinators.combine(written, verbs, names, oneIn(2), faults(14))
                                .as(Step::new)),
                Tuple.of(1, update));
    }

    private static Arbitrary<List<Fault>> faults(int calls) {
        Arbitrary<Integer> at = Arbitraries.integers().between(0, calls).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(at, Arbitraries.of(Fault.Kind.class), oneIn(3))
                .as(Fault::new)
                .list()
                .ofMaxSize(3);
    }

    private static Arbitrary<Spec> spec(String name) {
        Arbitrary<Spec.Type> types = PRELOAD.contains(name)
                ? Arbitraries.just(Spec.Type.PRELOAD)
                : oneIn(4).map(custom -> custom && !name.equals(Puppets.ENGINE) ? Spec.Type.CUSTOM : Spec.Type.NATIVE);
        Arbitrary<Spec.Condition> conditions = Arbitraries.frequency(Arrays.stream(Spec.Condition.values())
                .map(condition -> Tuple.of(condition == Spec.Condition.SOUND ? 40 : 1, condition))
                .toList());
        return Combinators.combine(
                        types,
                        oneIn(5),
                        Arbitraries.of(LoadingPhase.class),
                        oneIn(6),
                        edges(name),
                        conditions,
                        oneIn(2),
                        oneIn(3))
                .as((type, passive, phase, second, edges, condition, linked, stopsFirst) -> {
                    Spec.Link link = linked ? link(name, type) : Spec.Link.NONE;
                    return new Spec(
                            name,
                            type,
                            passive && type != Spec.Type.PRELOAD,
                            phase,
                            second ? 2 : 1,
                            0,
                            link == Spec.Link.CALLS_ENGINE ? needingEngine(edges) : edges,
                            condition,
                            link,
                            !stopsFirst);
                });
    }

    private static Spec.Link link(String name, Spec.Type type) {
        if (name.equals(Puppets.ENGINE)) {
            return Spec.Link.LACKS_METHOD;
        }
        return name.equals(CALLER) && type == Spec.Type.NATIVE ? Spec.Link.CALLS_ENGINE : Spec.Link.NONE;
    }

    private static List<Spec.Edge> needingEngine(List<Spec.Edge> edges) {
        return Stream.concat(
                        edges.stream().filter(edge -> !edge.to().equals(Puppets.ENGINE)),
                        Stream.of(new Spec.Edge(Puppets.ENGINE, true, false)))
                .toList();
    }

    private static Arbitrary<List<Spec.Edge>> edges(String name) {
        List<String> earlier = NAMES.subList(0, NAMES.indexOf(name));
        if (earlier.isEmpty()) {
            return Arbitraries.just(List.of());
        }
        // Whether a preload mod may want an ordinary one is not specified.
        return Combinators.combine(Arbitraries.of(earlier), oneIn(2), oneIn(3))
                .as((to, optional, ranged) ->
                        new Spec.Edge(to, !optional || (PRELOAD.contains(name) && !PRELOAD.contains(to)), ranged))
                .list()
                .uniqueElements(Spec.Edge::to)
                .ofMaxSize(Math.min(3, (earlier.size() + 1) / 2));
    }

    private static Arbitrary<Boolean> oneIn(int count) {
        return Arbitraries.frequency(Tuple.of(count - 1, false), Tuple.of(1, true));
    }
}
