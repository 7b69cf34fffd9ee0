package dev.lamella.core.loading.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Manifest;
import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import dev.lamella.api.VersionRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PlannerTest {
    private static final String SEED = "20261230";
    private static final int MOST_MODS = 12;

    @Provide
    Arbitrary<List<PlanInput>> homes() {
        Arbitrary<Relation> relation = Combinators.combine(
                        Arbitraries.integers()
                                .between(0, MOST_MODS)
                                .withDistribution(net.jqwik.api.RandomDistribution.uniform()),
                        Arbitraries.frequency(net.jqwik.api.Tuple.of(9, "^1.0.0"), net.jqwik.api.Tuple.of(1, "^2.0.0")))
                .as((index, range) -> new Relation("m" + index, Optional.of(VersionRange.parse(range))));
        Arbitrary<List<Relation>> few = relation.list().ofMaxSize(2);
        Arbitrary<List<Relation>> rare =
                Arbitraries.oneOf(Arbitraries.just(List.of()), relation.list().ofMaxSize(1));
        Arbitrary<Function<String, PlanInput>> mod = Combinators.combine(
                        Arbitraries.integers().between(0, 5), Arbitraries.of(LoadingPhase.class), rare, few, rare, few)
                .as((kind, phase, needs, wants, conflicts, before) -> name -> contender(
                        name,
                        kind == 4 ? Manifest.PRELOAD_NATIVE : Manifest.NATIVE,
                        kind == 5,
                        phase,
                        needs,
                        wants,
                        conflicts,
                        before));
        return mod.list()
                .ofMinSize(MOST_MODS / 2)
                .ofMaxSize(MOST_MODS)
                .map(mods -> IntStream.range(0, mods.size())
                        .mapToObj(i -> mods.get(i).apply("m" + i))
                        .toList());
    }

    @Property(seed = SEED, tries = 500)
    void theOrderKeepsEveryEdgeThatNoWarningGivesUp(@ForAll("homes") List<PlanInput> mods) {
        Plan plan = plan(mods);
        List<String> order = plan.order().stream().map(Binding::name).toList();
        for (Binding binding : plan.order()) {
            String name = binding.name();
            Manifest manifest = mods.get(Integer.parseInt(name.substring(1))).manifest();
            List<String> earlier = order.subList(0, order.indexOf(name));
            assertThat(binding.required()).containsAll(names(manifest.dependencies().stream()));
            assertThat(earlier).containsAll(binding.all());
            for (String wanted : names(manifest.optionalDependencies().stream().filter(PlannerTest::matches))) {
                if (order.contains(wanted) && !binding.all().contains(wanted)) {
                    assertThat(plan.warnings())
                            .anySatisfy(warning ->
                                    assertThat(warning).startsWith(name + " ").contains(wanted, "without"));
                }
            }
            for (String later : names(manifest.loadBefore().stream().filter(PlannerTest::matches))) {
                if (earlier.contains(later)) {
                    assertThat(plan.warnings())
                            .anySatisfy(warning ->
                                    assertThat(warning).startsWith(name + " ").contains("load before " + later));
                }
            }
        }
    }

    @Property(seed = SEED, tries = 500)
    void thePlanDoesNotDependOnTheOrderOfDiscovery(@ForAll("homes") List<PlanInput> mods, @ForAll long seed) {
        List<PlanInput> shuffled = new ArrayList<>(mods);
        Collections.shuffle(shuffled, new Random(seed));
        assertThat(plan(shuffled)).isEqualTo(plan(mods));
    }

    @Property(seed = SEED, tries = 500)
    void eachModLoadsOrSaysWhyNotAndNoRejectedModHasALoadedDependent(@ForAll("homes") List<PlanInput> mods) {
        Plan plan = plan(mods);
        Set<String> loaded = plan.order().stream().map(Binding::name).collect(Collectors.toSet());
        Set<String> rejected = plan.problems().stream().map(Problem::mod).collect(Collectors.toSet());
        for (PlanInput mod : mods) {
            if (loaded.contains(mod.name())) {
                assertThat(rejected).doesNotContain(mod.name());
                assertThat(loaded).containsAll(names(mod.manifest().dependencies().stream()));
                assertThat(names(mod.manifest().conflicts().stream().filter(PlannerTest::matches)))
                        .noneMatch(rival -> !rival.equals(mod.name()) && loaded.contains(rival));
            } else if (!mod.manifest().passive()) {
                assertThat(rejected).contains(mod.name());
            }
        }
    }

    @Example
    void plansAChainAndARingOfTenThousand() {
        List<PlanInput> chain = IntStream.range(0, 10_000)
                .mapToObj(i -> link(i, i < 9_999 ? List.of(i + 1) : List.of()))
                .toList();
        List<Binding> order = plan(chain).order();
        assertThat(order).hasSize(10_000).first().extracting(Binding::name).isEqualTo("m9999");
        assertThat(plan(chain.subList(0, 9_999)).problems())
                .hasSize(9_999)
                .allMatch(problem -> problem.message().length() < 300);

        List<PlanInput> ring = IntStream.range(0, 10_000)
                .mapToObj(i -> link(i, List.of((i + 1) % 10_000)))
                .toList();
        assertThat(plan(ring).problems()).hasSize(10_000).allMatch(problem -> problem.code() == Code.CYCLE);
    }

    private static PlanInput link(int index, List<Integer> needs) {
        List<Relation> relations = needs.stream()
                .map(other -> new Relation("m" + other, Optional.empty()))
                .toList();
        return contender(
                "m" + index, Manifest.NATIVE, false, LoadingPhase.DEFAULT, relations, List.of(), List.of(), List.of());
    }

    private static PlanInput contender(
            String name,
            String type,
            boolean passive,
            LoadingPhase phase,
            List<Relation> needs,
            List<Relation> wants,
            List<Relation> conflicts,
            List<Relation> before) {
        var manifest = new Manifest(
                name,
                Optional.of("mod.jar"),
                type,
                Optional.of(Version.parse("1.0.0")),
                Platform.UNIVERSAL,
                passive,
                phase,
                Optional.empty(),
                Optional.empty(),
                Map.of(),
                needs,
                wants,
                conflicts,
                before,
                false,
                0);
        return new PlanInput(manifest, "mods/" + name, List.of());
    }

    private static Plan plan(List<PlanInput> mods) {
        var environment = new Environment(Platform.SERVER, Map.of(), Set.of(Manifest.NATIVE, Manifest.PRELOAD_NATIVE));
        return Planner.plan(new Request(environment, mods, Map.of(), Map.of(), Set.of(), null, Map.of()));
    }

    private static boolean matches(Relation relation) {
        return relation.accepts(Optional.of(Version.parse("1.0.0")));
    }

    private static List<String> names(Stream<Relation> relations) {
        return relations.map(Relation::name).toList();
    }
}
