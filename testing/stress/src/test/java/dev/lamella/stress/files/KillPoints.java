package dev.lamella.stress.files;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Copies the disk between any two operations of one run, which gives all that a kill could leave. */
final class KillPoints implements Faults {
    /** What is on disk, and what the mods' own code has written by then. */
    record Point(Tree tree, List<Write> writes) {}

    private final Sandbox sandbox;
    private final ModCode code;
    private final List<Operation> operations = new ArrayList<>();
    private final Map<Point, String> points = new LinkedHashMap<>();
    private Tree previous;

    KillPoints(Sandbox sandbox, ModCode code) {
        this.sandbox = sandbox;
        this.code = code;
    }

    @Override
    public void before(Operation operation) {
        Tree tree = sandbox.read();
        if (!operations.isEmpty()) {
            Operation last = operations.get(operations.size() - 1);
            String label = " operation " + operations.size() + ", " + last;
            if (last.writesBytes()) {
                points.putIfAbsent(new Point(torn(tree, last.path()), code.writes()), "a kill during" + label);
            }
            points.putIfAbsent(new Point(tree, code.writes()), "a kill after" + label);
        }
        previous = tree;
        operations.add(operation);
    }

    /** The tree with only half of the bytes that the file has just gained. */
    private Tree torn(Tree tree, String path) {
        Node before = previous.get(path);
        Node after = tree.get(path);
        int from = before == null ? 0 : before.content().length();
        Tree torn = tree.copy();
        if (after != null && after.isFile() && after.content().length() > from) {
            torn.put(
                    path,
                    Node.file(
                            after.content().substring(0, (from + after.content().length()) / 2)));
        }
        return torn;
    }

    List<Operation> operations() {
        return operations;
    }

    /** Each different state, with the first kill that leaves it. The state after the last operation is the run's result. */
    Map<Point, String> points() {
        return points;
    }
}
