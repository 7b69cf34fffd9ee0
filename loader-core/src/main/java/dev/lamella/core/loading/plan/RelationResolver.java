package dev.lamella.core.loading.plan;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the mod that each dependency and each type stands for, and rejects a mod whose own relations are not met. */
final class RelationResolver {
    private final Request request;
    private final Map<String, Node> nodes;
    private final List<String> warnings;
    private @Nullable Map<String, List<PlanInput>> providers;
    private @Nullable Map<String, String> foldedNames;

    RelationResolver(Request request, Map<String, Node> nodes, List<String> warnings) {
        this.request = request;
        this.nodes = nodes;
        this.warnings = warnings;
    }

    void resolve() {
        List<Node> admitted = new ArrayList<>();
        for (Node node : nodes.values()) {
            // A mod with bad files is still checked for missing dependencies. A mod that is rejected for another reason
            // has no dependency to fix.
            if (node.canLoad() || (node.rootCause != null && node.rootCause.code() == Code.BAD_MODULE)) {
                admitted.add(node);
            }
        }
        for (Node node : admitted) {
            resolveType(node);
            for (Relation relation : node.manifest().dependencies()) {
                require(node, relation, node.required);
            }
            Set<String> bound = request.restarting().getOrDefault(node.name(), Set.of());
            for (Relation relation : node.manifest().optionalDependencies()) {
                if (node.required.contains(relation.name())) {
                    continue;
                }
                if (bound.contains(relation.name())) {
                    require(node, relation, node.optional);
                } else {
                    resolveOptional(node, relation);
                }
            }
        }
    }

    private void resolveType(Node node) {
        String type = node.manifest().type();
        if (request.environment().types().contains(type)) {
            return;
        }
        List<PlanInput> able = providers().getOrDefault(type, List.of());
        if (able.isEmpty()) {
            Set<String> known = new TreeSet<>(request.environment().types());
            known.addAll(providers().keySet());
            node.reject(ProblemMessages.unknownType(node.mod, known));
            return;
        }
        PlanInput chosen = Collections.min(
                able,
                Comparator.comparing((PlanInput mod) -> !dependsOn(node, mod))
                        .thenComparing(mod -> !isLoadable(mod))
                        .thenComparing(PlanInput::name));
        if (able.size() > 1 && !dependsOn(node, chosen)) {
            warnings.add(ProblemMessages.severalManagers(node.mod, able, chosen));
        }
        node.manager = chosen.name();
        require(node, new Relation(chosen.name(), Optional.empty()), node.required);
    }

    private boolean dependsOn(Node node, PlanInput provider) {
        return request.restarting().getOrDefault(node.name(), Set.of()).contains(provider.name())
                || node.manifest().dependencies().stream()
                        .anyMatch(relation -> relation.name().equals(provider.name()));
    }

    private boolean isLoadable(PlanInput mod) {
        Node node = candidate(mod.name());
        return node == null || node.canLoad();
    }

    private Map<String, List<PlanInput>> providers() {
        if (providers == null) {
            Map<String, List<PlanInput>> byType = new HashMap<>();
            Map<String, PlanInput> all = new TreeMap<>();
            nodes.forEach((name, node) -> all.put(name, node.mod));
            all.putAll(request.running());
            for (PlanInput mod : all.values()) {
                mod.types()
                        .forEach(type -> byType.computeIfAbsent(type, unused -> new ArrayList<>())
                                .add(mod));
            }
            providers = byType;
        }
        return providers;
    }

    private void require(Node node, Relation relation, Set<String> bindings) {
        String name = relation.name();
        Version builtIn = request.environment().builtIns().get(name);
        if (builtIn != null) {
            if (!relation.accepts(Optional.of(builtIn))) {
                node.reject(ProblemMessages.wrongBuiltIn(node.name(), relation, builtIn));
            }
            return;
        }
        Node other = candidate(name);
        PlanInput target = other != null ? other.mod : request.running().get(name);
        Problem known = request.failed().get(name);
        if (target == null) {
            node.reject(
                    known != null
                            ? ProblemMessages.dependencyFailed(node.name(), name, known)
                            : ProblemMessages.missing(
                                    node.name(), relation, foldedNames().get(Text.fold(name))));
        } else if (!relation.accepts(target.manifest().version()) && !isAmbiguous(other)) {
            Problem problem = ProblemMessages.wrongVersion(node.name(), relation, target);
            node.reject(
                    node.manifest().dependencies().contains(relation)
                            ? problem
                            : ProblemMessages.canGoWithout(problem, name));
        } else if (node.manifest().isPreload() && !target.manifest().isPreload()) {
            node.reject(ProblemMessages.preloadDependency(node.name(), name));
        } else if (bindings.add(name) && other != null) {
            node.dependencies.add(other);
            other.dependents.add(node);
        }
    }

    /** If two mods have the same name, no message should complain about the version of either. */
    private static boolean isAmbiguous(@Nullable Node node) {
        return node != null && node.rootCause != null && node.rootCause.code() == Code.DUPLICATE_NAME;
    }

    private void resolveOptional(Node node, Relation relation) {
        Node other = candidate(relation.name());
        PlanInput target = other != null ? other.mod : request.running().get(relation.name());
        if (target == null) {
            return;
        }
        if (!relation.accepts(target.manifest().version())) {
            warnings.add(ProblemMessages.optionalInWrongVersion(node.name(), relation, target));
        } else if (node.manifest().isPreload() && !target.manifest().isPreload()) {
            warnings.add(ProblemMessages.optionalOfPreload(node.name(), target.name()));
        } else if (other == null) {
            node.optional.add(target.name());
        } else if (!node.optionalDependencies.contains(other)) {
            node.optionalDependencies.add(other);
        }
    }

    /** A running mod stands for its name, whatever else on disk claims it. */
    private @Nullable Node candidate(String name) {
        return request.running().containsKey(name) ? null : nodes.get(name);
    }

    private Map<String, String> foldedNames() {
        if (foldedNames == null) {
            foldedNames = new HashMap<>();
            List<String> names = new ArrayList<>(nodes.keySet());
            names.addAll(request.running().keySet());
            names.addAll(request.environment().builtIns().keySet());
            for (String name : names) {
                foldedNames.put(Text.fold(name), name);
            }
        }
        return foldedNames;
    }
}
