package dev.lamella.stress.files;

import java.util.Map;
import java.util.TreeMap;

/** Counts what the histories covered and the failures of each kind, and keeps the first failure of each. */
final class Report {
    private final Map<String, Integer> covered = new TreeMap<>();
    private final Map<String, Integer> failures = new TreeMap<>();
    private final Map<String, String> examples = new TreeMap<>();

    synchronized void cover(String what) {
        covered.merge(what, 1, Integer::sum);
    }

    int covered(String what) {
        return covered.getOrDefault(what, 0);
    }

    synchronized void fail(String kind, String description) {
        failures.merge(kind, 1, Integer::sum);
        examples.putIfAbsent(kind, description);
    }

    void assertNoFailure() {
        System.out.println("Covered:\n" + table(covered));
        if (!failures.isEmpty()) {
            throw new AssertionError("Failures:\n" + table(failures) + "\n" + String.join("\n\n", examples.values()));
        }
    }

    private static String table(Map<String, Integer> counts) {
        var text = new StringBuilder();
        counts.forEach((what, count) -> text.append("%7d  %s%n".formatted(count, what)));
        return text.toString();
    }
}
