package dev.lamella.benchmark;

import dev.lamella.benchmark.link.LinkedMods;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Sets {@code reload} beside {@code reload --force}, which leaves out the link check. */
final class LinkComparison {
    private static final List<String> PAIR = List.of("reload base", "reload base --force");
    private static final int WARM_UP_PAIRS = 30;
    private static final int TIMED_PAIRS = 21;

    private LinkComparison() {}

    /** The first reload takes a JVM of its own for each figure, {@code rounds} of either kind in turn. */
    static String run(Setup setup, int rounds) throws IOException, InterruptedException {
        Path work = Fork.emptyFolder(setup, "links");
        Path home = LinkedMods.write(work);
        var fork = new Fork(setup, Contender.LAMELLA_JARS, "link.LinkHost", work);
        List<String> lines = IntStream.range(0, 2 * (WARM_UP_PAIRS + TIMED_PAIRS))
                .mapToObj(i -> PAIR.get(i % 2))
                .toList();
        List<Double> warm = milliseconds(fork, home, lines).subList(2 * WARM_UP_PAIRS, lines.size());
        List<Double> first = new ArrayList<>();
        for (int i = 0; i < 2 * rounds; i++) {
            first.addAll(milliseconds(fork, home, List.of(PAIR.get(i % 2))));
        }
        return line("first in the JVM", first) + line("warm", warm);
    }

    private static List<Double> milliseconds(Fork fork, Path home, List<String> lines)
            throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(home.toString()));
        arguments.addAll(lines);
        return fork.run(arguments).stream()
                .filter(line -> line.startsWith("nanos "))
                .map(line -> Long.parseLong(line.substring("nanos ".length())) / 1e6)
                .toList();
    }

    private static String line(String label, List<Double> pairs) {
        double checked = median(pairs, 0);
        double forced = median(pairs, 1);
        return String.format(
                Locale.ROOT,
                "  %-18s reload %6.1f ms, with --force %6.1f ms: the check adds %6.1f ms (medians of %d)%n",
                label,
                checked,
                forced,
                checked - forced,
                pairs.size() / 2);
    }

    private static double median(List<Double> pairs, int side) {
        double[] sorted = IntStream.range(0, pairs.size() / 2)
                .mapToDouble(i -> pairs.get(2 * i + side))
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }
}
