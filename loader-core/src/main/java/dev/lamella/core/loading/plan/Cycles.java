package dev.lamella.core.loading.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the cycles of a graph, as its strongly connected components, by Kosaraju's two passes. */
final class Cycles {
    /** Past this size each member is shown one cycle of the component, not one of its own, which would take quadratic time. */
    private static final int LARGEST_TRACED = 100;

    private Cycles() {}

    /** Rejects the members of each cycle of required dependencies. */
    static void rejectMembers(Collection<Node> nodes) {
        Map<Node, List<Node>> edges = new LinkedHashMap<>();
        for (Node node : nodes) {
            edges.put(node, node.dependencies);
        }
        for (Set<Node> component : components(edges)) {
            List<Node> cycle = null;
            for (Node member :
                    component.stream().sorted(Comparator.comparing(Node::name)).toList()) {
                if (cycle == null || component.size() <= LARGEST_TRACED) {
                    cycle = path(member, member, edges, component);
                }
                member.reject(ProblemMessages.cycle(member.name(), cycle));
            }
        }
    }

    /** The sets of nodes that all lead to each other. {@code edges} has a key for each node. */
    static List<Set<Node>> components(Map<Node, List<Node>> edges) {
        Map<Node, List<Node>> reversed = new HashMap<>();
        for (Node node : edges.keySet()) {
            reversed.put(node, new ArrayList<>());
        }
        List<Node> finished = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        for (Map.Entry<Node, List<Node>> node : edges.entrySet()) {
            for (Node target : node.getValue()) {
                from(reversed, target).add(node.getKey());
            }
            explore(node.getKey(), edges, seen, finished);
        }
        seen.clear();
        List<Set<Node>> components = new ArrayList<>();
        for (int i = finished.size() - 1; i >= 0; i--) {
            Node start = finished.get(i);
            List<Node> reached = new ArrayList<>();
            explore(start, reversed, seen, reached);
            if (reached.size() > 1 || (reached.size() == 1 && from(edges, start).contains(start))) {
                components.add(new HashSet<>(reached));
            }
        }
        return components;
    }

    /** Depth first; adds each new node to {@code finished} after all that it leads to. */
    private static void explore(Node start, Map<Node, List<Node>> edges, Set<Node> seen, List<Node> finished) {
        if (!seen.add(start)) {
            return;
        }
        Deque<Node> trail = new ArrayDeque<>();
        Deque<Iterator<Node>> remaining = new ArrayDeque<>();
        trail.push(start);
        remaining.push(from(edges, start).iterator());
        while (!trail.isEmpty()) {
            if (!remaining.element().hasNext()) {
                remaining.pop();
                finished.add(trail.pop());
                continue;
            }
            Node next = remaining.element().next();
            if (seen.add(next)) {
                trail.push(next);
                remaining.push(from(edges, next).iterator());
            }
        }
    }

    /** A shortest path of at least one edge inside a component, with both its ends; empty if there is none. */
    static List<Node> path(Node start, Node end, Map<Node, List<Node>> edges, Set<Node> component) {
        Map<Node, Node> cameFrom = new HashMap<>();
        Deque<Node> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty() && !cameFrom.containsKey(end)) {
            Node node = queue.remove();
            for (Node next : from(edges, node)) {
                if (component.contains(next) && cameFrom.putIfAbsent(next, node) == null) {
                    queue.add(next);
                }
            }
        }
        Deque<Node> path = new ArrayDeque<>();
        for (Node node = cameFrom.get(end); node != null; node = node == start ? null : cameFrom.get(node)) {
            path.push(node);
        }
        if (!path.isEmpty()) {
            path.add(end);
        }
        return List.copyOf(path);
    }

    static List<Node> from(Map<Node, List<Node>> edges, Node node) {
        return Objects.requireNonNull(edges.get(node));
    }
}
