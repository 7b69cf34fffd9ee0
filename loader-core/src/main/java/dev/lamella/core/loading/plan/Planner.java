package dev.lamella.core.loading.plan;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.support.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Decides which mods load, and in what order. No step recurses, so a chain of any length plans. */
public final class Planner {
    private final Request request;
    /** By name, so that nothing depends on the order in which the mods were found. */
    private final Map<String, Node> nodes = new TreeMap<>();

    private final List<String> warnings = new ArrayList<>();

    private Planner(Request request) {
        this.request = request;
    }

    public static Plan plan(Request request) {
        return new Planner(request).plan();
    }

    private Plan plan() {
        admit();
        new RelationResolver(request, nodes, warnings).resolve();
        Cycles.rejectMembers(nodes.values());
        spreadRejections(nodes.values());
        spreadRejections(Conflicts.reject(wanted(true), request));
        List<Binding> order = new LoadOrder(wanted(true), request, warnings).order();
        return new Plan(order, problems(), warnings);
    }

    /** Makes a node of each mod, and rejects those that are at fault themselves. */
    private void admit() {
        Map<String, List<PlanInput>> namesakes = new HashMap<>();
        for (PlanInput mod : request.found()) {
            List<PlanInput> same = namesakes.get(Text.fold(mod.name()));
            if (same == null) {
                same = new ArrayList<>();
                namesakes.put(Text.fold(mod.name()), same);
            }
            same.add(mod);
            Node other = nodes.get(mod.name());
            if (other == null || mod.label().compareTo(other.mod.label()) < 0) {
                nodes.put(mod.name(), new Node(mod));
            }
        }
        if (!request.restarting().keySet().containsAll(nodes.keySet())) {
            for (PlanInput running : request.running().values()) {
                List<PlanInput> same = namesakes.get(Text.fold(running.name()));
                if (same != null) {
                    same.add(running);
                }
            }
        }
        for (Node node : nodes.values()) {
            admit(node, namesakes.getOrDefault(Text.fold(node.name()), List.of()));
        }
    }

    private void admit(Node node, List<PlanInput> namesakes) {
        Problem known = request.failed().get(node.name());
        Environment environment = request.environment();
        if (namesakes.size() > 1) {
            node.reject(ProblemMessages.duplicate(node.name(), namesakes));
        } else if (isTaken(node.name())) {
            node.reject(ProblemMessages.nameTaken(node.mod));
        } else if (request.switchedOff().contains(node.name())
                && !request.restarting().containsKey(node.name())) {
            node.switchedOff = true;
        } else if (!environment.platform().runs(node.manifest().platform())) {
            node.reject(ProblemMessages.wrongPlatform(node.mod, environment.platform()));
        } else if (known != null) {
            node.reject(known);
        }
    }

    private boolean isTaken(String name) {
        for (String builtIn : request.environment().builtIns().keySet()) {
            if (builtIn.equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    /** Rejects every mod that needs one of these which cannot load, however indirectly. */
    private static void spreadRejections(Collection<Node> suspects) {
        Deque<Node> lost = new ArrayDeque<>();
        for (Node node : suspects) {
            if (!node.canLoad()) {
                lost.add(node);
            }
        }
        while (!lost.isEmpty()) {
            Node node = lost.remove();
            for (Node dependent : node.dependents) {
                if (dependent.canLoad()) {
                    lost.add(dependent);
                    if (node.rootCause == null) {
                        dependent.reject(ProblemMessages.switchedOff(dependent.name(), node.name()));
                    } else {
                        dependent.reject(
                                ProblemMessages.dependencyFailed(dependent.name(), node.name(), node.rootCause),
                                node.rootCause);
                    }
                }
            }
        }
    }

    /** The mods asked for, those they need and the passive ones they can use, by name. */
    private List<Node> wanted(boolean onlyLoadable) {
        Set<String> asked = request.wanted();
        Deque<Node> queue = new ArrayDeque<>();
        for (Node node : nodes.values()) {
            if (asked == null ? !node.manifest().passive() : asked.contains(node.name())) {
                queue.add(node);
            }
        }
        Set<Node> reached = new HashSet<>();
        while (!queue.isEmpty()) {
            Node node = queue.remove();
            if ((node.canLoad() || !onlyLoadable) && reached.add(node)) {
                queue.addAll(node.dependencies);
                // A mod that is merely restarted with another asks for nothing new.
                Set<String> staysBoundTo = request.restarting().getOrDefault(node.name(), Set.of());
                for (Node optional : node.optionalDependencies) {
                    if (optional.manifest().passive() && staysBoundTo.isEmpty()) {
                        queue.add(optional);
                    }
                }
            }
        }
        List<Node> sorted = new ArrayList<>(nodes.values());
        sorted.retainAll(reached);
        return sorted;
    }

    private List<Problem> problems() {
        Map<String, List<Problem>> byMod = new TreeMap<>();
        for (Problem known : request.failed().values()) {
            if (request.wanted() == null
                    && !nodes.containsKey(known.mod())
                    && !request.switchedOff().contains(known.mod())) {
                byMod.put(known.mod(), List.of(known));
            }
        }
        for (String name : request.wanted() == null ? new TreeSet<>(request.switchedOff()) : Set.<String>of()) {
            if (!nodes.containsKey(name) && !request.failed().containsKey(name)) {
                warnings.add(ProblemMessages.switchedOffButAbsent(name, nodes.keySet()));
            }
        }
        Set<Node> wanted = new HashSet<>(wanted(false));
        for (Node node : nodes.values()) {
            if (node.problems.isEmpty()) {
                continue;
            }
            Code code = node.problems.get(0).code();
            boolean misplaced = code == Code.DUPLICATE_NAME || code == Code.BAD_MANIFEST;
            if (wanted.contains(node) || (request.wanted() == null && misplaced)) {
                byMod.put(node.name(), node.problems);
            } else if (request.wanted() == null) {
                warnings.add(ProblemMessages.unusedPassiveFailed(node.problems.get(0)));
            }
        }
        List<Problem> problems = new ArrayList<>();
        for (List<Problem> ofOneMod : byMod.values()) {
            problems.addAll(ofOneMod);
        }
        return problems;
    }
}
