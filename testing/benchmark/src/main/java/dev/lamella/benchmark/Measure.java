package dev.lamella.benchmark;

import java.util.Locale;

/** What a launch measures. */
enum Measure {
    /** From the launch until all mods are enabled. */
    START("start, ms", "%.0f"),
    /** The process's peak resident set by then. */
    MEMORY("peak memory, MB", "%.0f"),
    /** What is left on the heap after a collection. */
    HEAP("live heap, MB", "%.1f"),
    /** One warm reload of a mod that no other needs. */
    RELOAD("reload, ms", "%.2f");

    final String heading;
    private final String pattern;

    Measure(String heading, String pattern) {
        this.heading = heading;
        this.pattern = pattern;
    }

    String format(double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
