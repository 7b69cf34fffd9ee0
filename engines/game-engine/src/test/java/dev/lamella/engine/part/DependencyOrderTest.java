package dev.lamella.engine.part;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependencyOrderTest {
    @Test
    void groupsExactlyTheCyclesAndPutsEveryOtherNeedFirst() {
        var random = new Random(6);
        List<Integer> items = IntStream.range(0, 8).boxed().toList();
        for (int round = 0; round < 500; round++) {
            Map<Integer, List<Integer>> needs = new HashMap<>();
            items.forEach(item ->
                    needs.put(item, random.ints(random.nextInt(3), 0, 8).boxed().toList()));
            List<List<Integer>> groups = DependencyOrder.of(items, needs::get);

            assertThat(groups.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(items);
            Set<Integer> placed = new HashSet<>();
            for (List<Integer> group : groups) {
                placed.addAll(group);
                assertThat(group).isSorted();
                group.forEach(item -> assertThat(reach(item, needs, new HashSet<>()))
                        .as("%s", needs)
                        .containsAll(group)
                        .isSubsetOf(placed));
            }
        }
    }

    private static Set<Integer> reach(int item, Map<Integer, List<Integer>> needs, Set<Integer> seen) {
        if (seen.add(item)) {
            needs.get(item).forEach(next -> reach(next, needs, seen));
        }
        return seen;
    }
}
