package dev.lamella.core.operator.console;

import dev.lamella.core.support.text.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Draws the dependency graph as text: under each mod, the mods that it depends on. Those are spelt out once, and marked
 * (*) after that.
 */
final class TreeDrawing {
    /** A longer chain goes on as a tree of its own, so that the text stays in proportion to the graph. */
    private static final int DEEPEST = 24;

    private final Graph graph;
    private final Set<String> expanded = new HashSet<>();
    private final Set<String> shown = new HashSet<>();
    private final Deque<String> roots = new ArrayDeque<>();
    private final StringBuilder out = new StringBuilder();

    TreeDrawing(Graph graph) {
        this.graph = graph;
    }

    String text() {
        graph.byType().forEach((type, mods) -> {
            out.append(out.isEmpty() ? "" : "\n").append(Text.printable(type)).append(" mods\n");
            Set<String> used = new HashSet<>();
            mods.forEach(mod -> graph.from(mod).forEach(edge -> used.add(edge.to())));
            shown.clear();
            mods.stream().filter(mod -> !used.contains(mod)).forEach(this::drawFrom);
            // What is left lies on a cycle, which has no mod to begin with.
            mods.stream().filter(mod -> !shown.contains(mod)).forEach(this::drawFrom);
        });
        return out.isEmpty() ? "There are no mods." : out.toString().stripTrailing();
    }

    private void drawFrom(String root) {
        for (roots.add(root); !roots.isEmpty(); ) {
            draw(roots.remove(), "", "  ", "  ", 0);
        }
    }

    private void draw(String mod, String role, String branch, String indent, int depth) {
        List<Graph.Edge> edges = graph.from(mod);
        boolean expands = depth < DEEPEST && expanded.add(mod);
        if (depth == DEEPEST && !edges.isEmpty() && !expanded.contains(mod) && !roots.contains(mod)) {
            roots.add(mod);
        }
        shown.add(mod);
        String stateNote = graph.stateNote(mod);
        out.append(branch)
                .append(Text.title(Text.printable(mod), graph.version(mod)))
                .append(role)
                .append(stateNote.isEmpty() ? "" : " [" + stateNote + "]")
                .append(expands || edges.isEmpty() ? "\n" : " (*)\n");
        for (int i = 0; expands && i < edges.size(); i++) {
            boolean last = i == edges.size() - 1;
            draw(
                    edges.get(i).to(),
                    role(edges.get(i)),
                    indent + (last ? "`- " : "|- "),
                    indent + (last ? "   " : "|  "),
                    depth + 1);
        }
    }

    private static String role(Graph.Edge edge) {
        return switch (edge.kind()) {
            case REQUIRED -> "";
            case OPTIONAL -> " (optional)";
            case TYPE -> " (manager)";
        };
    }
}
