package dev.lamella.engine.part;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Tarjan's strongly connected components, which come out with each one after all that it needs. */
final class DependencyOrder<T> {
    private final Function<T, List<T>> needs;
    private final Comparator<T> asGiven;
    private final Map<T, Integer> open = new HashMap<>();
    private final Set<T> placed = new HashSet<>();
    private final List<T> stack = new ArrayList<>();
    private final List<List<T>> groups = new ArrayList<>();

    private DependencyOrder(List<T> items, Function<T, List<T>> needs) {
        this.needs = needs;
        this.asGiven = Comparator.comparingInt(items::indexOf);
    }

    /** Groups of one item, or of the members of a cycle in the order given. */
    static <T> List<List<T>> of(List<T> items, Function<T, List<T>> needs) {
        var order = new DependencyOrder<>(items, needs);
        items.forEach(order::visit);
        return order.groups;
    }

    /** Returns the lowest place on the stack that the item reaches. */
    private int visit(T item) {
        if (placed.contains(item)) {
            return Integer.MAX_VALUE;
        }
        int place = stack.size();
        Integer known = open.putIfAbsent(item, place);
        if (known != null) {
            return known;
        }
        stack.add(item);
        int lowest = place;
        for (T needed : needs.apply(item)) {
            lowest = Math.min(lowest, visit(needed));
        }
        if (lowest == place) {
            List<T> group = stack.subList(place, stack.size());
            groups.add(group.stream().sorted(asGiven).toList());
            placed.addAll(group);
            group.clear();
        }
        return lowest;
    }
}
