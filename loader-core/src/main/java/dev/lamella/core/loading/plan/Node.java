package dev.lamella.core.loading.plan;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Manifest;
import dev.lamella.api.Problem;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One mod in the planner's dependency graph, with its edges and its problems. */
final class Node {
    final PlanInput mod;
    final List<Problem> problems = new ArrayList<>();
    /** The mods that it will be bound to, running or not. */
    final Set<String> required = new LinkedHashSet<>();

    final Set<String> optional = new LinkedHashSet<>();
    /** The other nodes that it cannot load without, and those that cannot load without it. */
    final List<Node> dependencies = new ArrayList<>();

    final List<Node> dependents = new ArrayList<>();
    /** The other nodes that it would use. */
    final List<Node> optionalDependencies = new ArrayList<>();

    /** The nodes that load after it, and how many of those that load before it are yet to be placed. */
    final List<Node> later = new ArrayList<>();

    int waitingFor;

    /** The earliest phase that it, or a mod that needs it, asks for. */
    @Nullable
    LoadingPhase phase;

    @Nullable
    String manager;
    /** The problem, its own or a distant dependency's, that keeps it from loading. */
    @Nullable
    Problem rootCause;

    boolean switchedOff;

    Node(PlanInput mod) {
        this.mod = mod;
    }

    String name() {
        return mod.name();
    }

    Manifest manifest() {
        return mod.manifest();
    }

    boolean canLoad() {
        return rootCause == null && !switchedOff;
    }

    void reject(Problem problem) {
        reject(problem, problem);
    }

    void reject(Problem problem, Problem cause) {
        problems.add(problem);
        rootCause = rootCause == null ? cause : rootCause;
    }
}
