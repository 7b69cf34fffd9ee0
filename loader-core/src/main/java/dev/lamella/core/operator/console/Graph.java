package dev.lamella.core.operator.console;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Relation;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The dependency graph of the mods, by their manifests, which the {@code graph} command draws. */
final class Graph {
    enum Kind {
        REQUIRED,
        OPTIONAL,
        /** To the mod that provides the manager. */
        TYPE
    }

    enum Format {
        TREE,
        DOT
    }

    record Edge(String to, Kind kind) {}

    /** The mods that were found, then the required ones that were not, with no status. */
    final Map<String, Optional<ModStatus>> nodes = new LinkedHashMap<>();

    private final Map<String, List<Edge>> edges = new HashMap<>();
    private final Set<String> builtIns;

    Graph(List<ModStatus> statuses, Collection<LinkedMod> loaded, Set<String> builtIns) {
        this.builtIns = builtIns;
        Map<String, String> managers = new HashMap<>();
        for (LinkedMod mod : loaded) {
            mod.planInput().types().forEach(type -> managers.putIfAbsent(type, mod.name()));
        }
        statuses.forEach(status -> nodes.put(status.name(), Optional.of(status)));
        for (ModStatus status : statuses) {
            status.manifest().ifPresent(manifest -> edges.put(status.name(), edgesOf(manifest, managers, status)));
        }
    }

    private List<Edge> edgesOf(Manifest manifest, Map<String, String> managers, ModStatus status) {
        Map<String, Edge> out = new LinkedHashMap<>();
        String manager = managers.get(manifest.type());
        if (manager != null && !manifest.isNative()) {
            out.put(manager, new Edge(manager, Kind.TYPE));
        }
        boolean lacksOne = status.problem()
                .filter(problem -> problem.code() == Code.MISSING_DEPENDENCY)
                .isPresent();
        for (Relation relation : manifest.dependencies()) {
            if (nodes.containsKey(relation.name()) || (lacksOne && !builtIns.contains(relation.name()))) {
                nodes.putIfAbsent(relation.name(), Optional.empty());
                out.putIfAbsent(relation.name(), new Edge(relation.name(), Kind.REQUIRED));
            }
        }
        for (Relation relation : manifest.optionalDependencies()) {
            if (status(relation.name()).isPresent()) {
                out.putIfAbsent(relation.name(), new Edge(relation.name(), Kind.OPTIONAL));
            }
        }
        return List.copyOf(out.values());
    }

    String draw(Optional<Format> format) {
        return format.orElse(Format.TREE) == Format.TREE ? new TreeDrawing(this).text() : new DotDrawing(this).text();
    }

    List<Edge> from(String mod) {
        return edges.getOrDefault(mod, List.of());
    }

    Optional<ModStatus> status(String mod) {
        return nodes.getOrDefault(mod, Optional.empty());
    }

    private String type(String mod) {
        return status(mod).flatMap(ModStatus::manifest).map(Manifest::type).orElse(Manifest.NATIVE);
    }

    String version(String mod) {
        return status(mod).flatMap(ModStatus::manifest).map(Text::version).orElse("");
    }

    /** What is wrong with the mod or keeps it idle, in a word or two; empty if it runs. */
    String stateNote(String mod) {
        ModStatus status = status(mod).orElse(null);
        if (status == null) {
            return "not installed";
        }
        String state = status.state().id();
        return status.problem()
                .map(problem -> state + ": " + problem.code())
                .orElse(status.state() == ModState.ENABLED ? "" : state);
    }

    /** The names of the mods of each type: the preload graph, the native mods, then the custom types. */
    Map<String, List<String>> byType() {
        Map<String, List<String>> groups =
                new TreeMap<>(Comparator.comparing((String type) -> !type.equals(Manifest.PRELOAD_NATIVE))
                        .thenComparing(type -> !type.equals(Manifest.NATIVE))
                        .thenComparing(Comparator.naturalOrder()));
        new TreeSet<>(nodes.keySet())
                .forEach(mod -> groups.computeIfAbsent(type(mod), unused -> new ArrayList<>())
                        .add(mod));
        return groups;
    }
}
