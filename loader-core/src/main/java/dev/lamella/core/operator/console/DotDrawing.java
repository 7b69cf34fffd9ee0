package dev.lamella.core.operator.console;

import dev.lamella.api.Manifest;
import dev.lamella.core.support.text.Text;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws the dependency graph as Graphviz source, with the preload mods and each custom type in a box of their own. */
final class DotDrawing {
    private final Graph graph;
    private final StringBuilder out = new StringBuilder();

    DotDrawing(Graph graph) {
        this.graph = graph;
    }

    String text() {
        out.append("""
                digraph mods {
                  graph [rankdir=LR, fontname=Helvetica, fontsize=10, style="rounded,dashed", color=gray50];
                  node [shape=box, style="rounded,filled", fillcolor="#e8f0fe", color=gray40, fontname=Helvetica, fontsize=11];
                  edge [color=gray30, fontname=Helvetica, fontsize=9];
                """);
        graph.byType().forEach((type, mods) -> {
            if (type.equals(Manifest.NATIVE)) {
                mods.forEach(mod -> node("  ", mod));
            } else {
                out.append("  subgraph " + quoted("cluster_" + type) + " {\n");
                out.append("    label=" + quoted(type) + ";\n");
                mods.forEach(mod -> node("    ", mod));
                out.append("  }\n");
            }
        });
        for (String mod : new TreeSet<>(graph.nodes.keySet())) {
            graph.from(mod)
                    .forEach(edge -> out.append("  " + quoted(mod) + " -> " + quoted(edge.to()) + style(edge) + ";\n"));
        }
        return out.append('}').toString();
    }

    private void node(String indent, String mod) {
        String stateNote = graph.stateNote(mod);
        String label = Stream.of(mod, graph.version(mod), stateNote)
                .filter(line -> !line.isEmpty())
                .map(DotDrawing::escaped)
                .collect(Collectors.joining("\\n"));
        boolean idle =
                graph.status(mod).filter(status -> status.problem().isEmpty()).isPresent();
        String fill = stateNote.isEmpty() ? "" : ", fillcolor=" + (idle ? "gray92" : "\"#fde0dc\"");
        out.append(indent + quoted(mod) + " [label=\"" + label + "\"" + fill + "];\n");
    }

    private static String style(Graph.Edge edge) {
        return switch (edge.kind()) {
            case REQUIRED -> "";
            case OPTIONAL -> " [style=dashed, label=\"optional\"]";
            case TYPE -> " [style=dotted, label=\"manager\"]";
        };
    }

    private static String quoted(String text) {
        return '"' + escaped(text) + '"';
    }

    private static String escaped(String text) {
        return Text.printable(text).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    }
}
