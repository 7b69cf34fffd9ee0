package dev.lamella.core.loading.plan;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Orders the mods that load. Among the mods whose relations are met, preload mods come first. The remaining order is by
 * loading phase, and then by name.
 */
final class LoadOrder implements Comparator<Node> {
    private final List<Node> loading;
    private final Request request;
    private final List<String> warnings;
    /** For each mod, the mods that load before it. */
    private final Map<Node, List<Node>> after = new LinkedHashMap<>();

    private final Map<String, Node> byName = new HashMap<>();

    /** An order that an optional dependency or {@code loadBefore} asks for, which is dropped if it closes a cycle. */
    private record SoftEdge(Node later, Node earlier, boolean binds) {}

    LoadOrder(List<Node> loading, Request request, List<String> warnings) {
        this.loading = loading;
        this.request = request;
        this.warnings = warnings;
        for (Node node : loading) {
            after.put(node, new ArrayList<>(node.dependencies));
            byName.put(node.name(), node);
        }
    }

    List<Binding> order() {
        addUnlessCyclic(softEdges());
        inheritPhases();
        var ready = new PriorityQueue<>(this);
        for (Node node : loading) {
            List<Node> earlier = Cycles.from(after, node);
            node.waitingFor = earlier.size();
            for (Node other : earlier) {
                other.later.add(node);
            }
            if (earlier.isEmpty()) {
                ready.add(node);
            }
        }
        List<Binding> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            Node node = ready.remove();
            order.add(new Binding(node.name(), List.copyOf(node.required), List.copyOf(node.optional), node.manager));
            for (Node later : node.later) {
                if (--later.waitingFor == 0) {
                    ready.add(later);
                }
            }
        }
        return order;
    }

    /**
     * Optional dependencies come first, because losing an optional dependency is worse than losing a {@code loadBefore}
     * order.
     */
    private List<SoftEdge> softEdges() {
        List<SoftEdge> softEdges = new ArrayList<>();
        for (Node node : loading) {
            for (Node optional : node.optionalDependencies) {
                if (after.containsKey(optional)) {
                    softEdges.add(new SoftEdge(node, optional, true));
                }
            }
        }
        for (Node node : loading) {
            for (Relation relation : node.manifest().loadBefore()) {
                Node other = byName.get(relation.name());
                PlanInput target = other != null ? other.mod : request.running().get(relation.name());
                if (target == null || !relation.accepts(target.manifest().version())) {
                    continue;
                }
                if (other != null
                        && (node.manifest().isPreload() || !target.manifest().isPreload())) {
                    softEdges.add(new SoftEdge(other, node, false));
                } else if (!request.restarting().containsKey(node.name())) {
                    warnings.add(ProblemMessages.loadBeforeTooLate(node.name(), target));
                }
            }
        }
        return softEdges;
    }

    /** Adds each edge that closes no cycle. Only those inside a strongly connected component need a search. */
    private void addUnlessCyclic(List<SoftEdge> softEdges) {
        if (softEdges.isEmpty()) {
            return;
        }
        Map<Node, List<Node>> everything = new LinkedHashMap<>();
        for (Node node : loading) {
            everything.put(node, new ArrayList<>(node.dependencies));
        }
        for (SoftEdge edge : softEdges) {
            Cycles.from(everything, edge.later()).add(edge.earlier());
        }
        Map<Node, Set<Node>> componentOf = new HashMap<>();
        for (Set<Node> component : Cycles.components(everything)) {
            component.forEach(member -> componentOf.put(member, component));
        }
        for (SoftEdge edge : softEdges) {
            Node later = edge.later();
            Node earlier = edge.earlier();
            Set<Node> component = componentOf.getOrDefault(later, Set.of());
            if (later == earlier
                    || (component.contains(earlier)
                            && !Cycles.path(earlier, later, after, component).isEmpty())) {
                warnings.add(ProblemMessages.edgeDropped(later.name(), earlier.name(), edge.binds()));
                continue;
            }
            Cycles.from(after, later).add(earlier);
            if (edge.binds()) {
                later.optional.add(earlier.name());
            }
        }
    }

    /** Spreads each phase, the earliest first, to the dependencies in the same graph that have no earlier one. */
    private void inheritPhases() {
        for (LoadingPhase phase : LoadingPhase.values()) {
            Deque<Node> queue = new ArrayDeque<>();
            for (Node node : loading) {
                if (node.manifest().loadingPhase() == phase) {
                    queue.add(node);
                }
            }
            while (!queue.isEmpty()) {
                Node node = queue.remove();
                if (node.phase == null) {
                    node.phase = phase;
                    for (Node earlier : Cycles.from(after, node)) {
                        boolean bound =
                                node.required.contains(earlier.name()) || node.optional.contains(earlier.name());
                        if (bound
                                && earlier.manifest().isPreload()
                                        == node.manifest().isPreload()) {
                            queue.add(earlier);
                        }
                    }
                }
            }
        }
    }

    @Override
    public int compare(Node a, Node b) {
        int order = Boolean.compare(b.manifest().isPreload(), a.manifest().isPreload());
        order = order != 0 ? order : Objects.requireNonNull(a.phase).compareTo(b.phase);
        return order != 0 ? order : a.name().compareTo(b.name());
    }
}
