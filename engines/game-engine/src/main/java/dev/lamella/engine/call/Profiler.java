package dev.lamella.engine.call;

import dev.lamella.engine.loop.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up the time of each site, less that of the sites it calls. It keeps names only, and so outlives a reload. */
public final class Profiler {
    private final Clock clock;
    private final Map<Key, Total> totals = new HashMap<>();
    private boolean on;
    private long firstTick;
    private long nestedNanos;

    record Span(long start, long outerNestedNanos) {}

    private record Key(String mod, String site) {}

    private record Total(long calls, long nanos, long longest) {
        Total plus(Total other) {
            return new Total(calls + other.calls, nanos + other.nanos, Math.max(longest, other.longest));
        }
    }

    public Profiler(Clock clock) {
        this.clock = clock;
    }

    /** Switching it on starts a new measurement. */
    public void switchTo(boolean wanted) {
        if (wanted && !on) {
            totals.clear();
            firstTick = clock.ticks();
        }
        on = wanted;
    }

    @Nullable
    Span begin() {
        if (!on) {
            return null;
        }
        var span = new Span(System.nanoTime(), nestedNanos);
        nestedNanos = 0;
        return span;
    }

    void end(Span span, Site site) {
        long whole = System.nanoTime() - span.start();
        long own = whole - nestedNanos;
        nestedNanos = span.outerNestedNanos() + whole;
        totals.merge(new Key(site.owner().mod(), site.name()), new Total(1, own, own), Total::plus);
    }

    /** A table of the mods, each with its sites below it, the slowest first. */
    public String report() {
        String ticks = clock.ticks() + " ticks, " + clock.skipped() + " skipped";
        if (!on) {
            return ticks + "\nThe profiler is off. Switch it on with: config game-engine profile true";
        }
        long measured = clock.ticks() - firstTick;
        Map<String, Total> mods = new HashMap<>();
        Map<String, Map<String, Total>> sites = new HashMap<>();
        totals.forEach((key, total) -> {
            mods.merge(key.mod(), total, Total::plus);
            sites.computeIfAbsent(key.mod(), unused -> new HashMap<>()).put("  " + key.site(), total);
        });
        var table = new StringBuilder(ticks + ", " + measured + " measured\n")
                .append("   ms/tick  longest ms       calls  mod and system");
        for (Map.Entry<String, Total> mod : slowestFirst(mods)) {
            table.append(row(mod, measured));
            slowestFirst(sites.getOrDefault(mod.getKey(), Map.of())).forEach(site -> table.append(row(site, measured)));
        }
        return table.toString();
    }

    private static List<Map.Entry<String, Total>> slowestFirst(Map<String, Total> rows) {
        return rows.entrySet().stream()
                .sorted(Comparator.comparingLong(row -> -row.getValue().nanos()))
                .toList();
    }

    private static String row(Map.Entry<String, Total> row, long ticks) {
        Total total = row.getValue();
        double perTick = total.nanos() / 1e6 / Math.max(1, ticks);
        return String.format(
                Locale.ROOT, "\n%10.3f  %10.3f  %10d  %s", perTick, total.longest() / 1e6, total.calls(), row.getKey());
    }
}
