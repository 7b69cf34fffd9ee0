package dev.lamella.benchmark;

import com.google.common.math.Quantiles;
import dev.lamella.benchmark.generate.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures so far, as medians with their range and their ratio to PF4J's. */
final class Report {
    private record Row(Workload workload, Contender contender) {}

    private final Map<Row, Map<Measure, List<Double>>> figures = new HashMap<>();
    private final Map<Row, String> failures = new HashMap<>();

    void add(Launch launch, Map<Measure, Double> sample) {
        Map<Measure, List<Double>> row = figures.computeIfAbsent(rowOf(launch), key -> new EnumMap<>(Measure.class));
        sample.forEach((measure, value) ->
                row.computeIfAbsent(measure, key -> new ArrayList<>()).add(value));
    }

    void fail(Launch launch, String reason) {
        figures.remove(rowOf(launch));
        failures.put(rowOf(launch), reason);
    }

    boolean hasFailures() {
        return !failures.isEmpty();
    }

    String table(Workload workload) {
        var text = new StringBuilder("%s: median (least-most), and its ratio to PF4J's%n".formatted(workload.title()));
        text.append(line("", Arrays.stream(Measure.values()).map(measure -> measure.heading)));
        for (Contender contender : Contender.values()) {
            var row = new Row(workload, contender);
            if (failures.containsKey(row)) {
                text.append(line(contender.toString(), Stream.of("failed: " + failures.get(row))));
            } else if (figures.containsKey(row)) {
                text.append(line(
                        contender.toString(), Arrays.stream(Measure.values()).map(measure -> cell(row, measure))));
            }
        }
        return text.toString();
    }

    /** How Lamella's times grow with the number of mods. */
    String scaling() {
        return growth(Measure.START, Workload.THOUSAND, Workload.TEN_THOUSAND)
                + growth(Measure.RELOAD, Workload.TEN, Workload.THOUSAND);
    }

    private String growth(Measure measure, Workload few, Workload many) {
        List<Double> before = values(new Row(few, Contender.LAMELLA), measure);
        List<Double> after = values(new Row(many, Contender.LAMELLA), measure);
        return before.isEmpty() || after.isEmpty()
                ? ""
                : String.format(
                        Locale.ROOT,
                        "Lamella's %s with %s mods takes %.2f times that with %s.%n",
                        measure.name().toLowerCase(Locale.ROOT),
                        many,
                        median(after) / median(before),
                        few);
    }

    private String cell(Row row, Measure measure) {
        List<Double> values = values(row, measure);
        if (values.isEmpty()) {
            return "";
        }
        List<Double> base = values(new Row(row.workload(), Contender.PF4J), measure);
        return "%s (%s-%s)%s"
                .formatted(
                        measure.format(median(values)),
                        measure.format(Collections.min(values)),
                        measure.format(Collections.max(values)),
                        base.isEmpty() ? "" : String.format(Locale.ROOT, " x%.2f", median(values) / median(base)));
    }

    private List<Double> values(Row row, Measure measure) {
        return figures.getOrDefault(row, Map.of()).getOrDefault(measure, List.of());
    }

    private static double median(List<Double> values) {
        return Quantiles.median().compute(values);
    }

    private static String line(String label, Stream<String> cells) {
        return ("  %-16s".formatted(label) + cells.map("%-27s"::formatted).collect(Collectors.joining(" ")))
                        .stripTrailing()
                + "\n";
    }

    private static Row rowOf(Launch launch) {
        return new Row(launch.mods().workload(), launch.contender());
    }
}
