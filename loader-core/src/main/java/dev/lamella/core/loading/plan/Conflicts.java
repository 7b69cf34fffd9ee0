package dev.lamella.core.loading.plan;

import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Rejects the mods that conflict with others, all in one pass, so that the result depends on no order. */
final class Conflicts {
    private Conflicts() {}

    /** Rejects the mods that declare a conflict, or that a running mod declares one with, and returns them. */
    static List<Node> reject(List<Node> loading, Request request) {
        Map<String, Node> byName = new HashMap<>();
        for (Node node : loading) {
            byName.put(node.name(), node);
        }
        Set<Node> rejected = new LinkedHashSet<>();
        for (Node node : loading) {
            for (Relation conflict : node.manifest().conflicts()) {
                Node other = byName.get(conflict.name());
                PlanInput target = other != null ? other.mod : request.running().get(conflict.name());
                Version builtIn = request.environment().builtIns().get(conflict.name());
                if (builtIn != null && conflict.accepts(Optional.of(builtIn))) {
                    node.reject(ProblemMessages.conflictWithBuiltIn(node.name(), conflict, builtIn));
                    rejected.add(node);
                } else if (target != null
                        && other != node
                        && conflict.accepts(target.manifest().version())) {
                    node.reject(ProblemMessages.conflict(node.name(), node.name(), conflict, target));
                    rejected.add(node);
                }
            }
        }
        for (PlanInput running : request.running().values()) {
            for (Relation conflict : running.manifest().conflicts()) {
                Node node = byName.get(conflict.name());
                if (node != null && conflict.accepts(node.manifest().version())) {
                    node.reject(ProblemMessages.conflict(node.name(), running.name(), conflict, node.mod));
                    rejected.add(node);
                }
            }
        }
        return List.copyOf(rejected);
    }
}
