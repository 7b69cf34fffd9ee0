package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.facility.scope.CallStats;
import dev.lamella.core.facility.scope.CallStats.Figures;
import dev.lamella.core.facility.scope.CallStats.Kind;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The behaviour of a mod's old version, and the rules for comparing the new version with it.
 *
 * @param unhealthy whether it has failed its health check just before the update
 */
record Baseline(CallStats old, boolean unhealthy) {
    private static final int FEWEST_CALLS = 20;
    private static final double MARGIN = 0.5;
    private static final int MUCH_SLOWER_TIMES = 3;
    private static final long MUCH_SLOWER_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** For a mod whose old version has not run in this process. */
    static Baseline unknown() {
        return new Baseline(new CallStats(), false);
    }

    /**
     * Describes the new version's excess of errors, if it fails too often for one kind of call or for all kinds
     * together.
     */
    Optional<String> excessOfErrors(CallStats now) {
        long calls = 0;
        long errors = 0;
        double expected = 0;
        for (Kind kind : Kind.values()) {
            Figures figures = now.figures(kind);
            double usual = old.usualShare(kind);
            Optional<String> excess = excess(figures.errors(), figures.calls(), usual, kind.plural(), now);
            if (excess.isPresent()) {
                return excess;
            }
            calls += figures.calls();
            errors += figures.errors();
            expected += usual * (double) figures.calls();
        }
        return excess(errors, calls, expected / Math.max(1, calls), "calls", now);
    }

    private static Optional<String> excess(long errors, long calls, double usual, String what, CallStats now) {
        if (calls < FEWEST_CALLS || (double) errors / calls <= usual + MARGIN) {
            return Optional.empty();
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "has failed in %d of %d %s, where the old version failed in %.0f%%%s",
                errors,
                calls,
                what,
                100 * usual,
                now.lastError().isEmpty() ? "" : ". One error was: " + now.lastError()));
    }

    /**
     * Returns a remark if most calls of the new version fail, but it passes because the old version's calls failed too.
     */
    Optional<String> excusedErrors(CallStats now) {
        return unknown()
                .excessOfErrors(now)
                .map(unused ->
                        "fails most of its calls, but so did its old version. One error was: " + now.lastError());
    }

    /** Returns a remark if the new version is much slower than the old version. */
    Optional<String> slowness(CallStats now) {
        for (Kind kind : Kind.values()) {
            long before = old.figures(kind).medianNanos();
            long after = now.figures(kind).medianNanos();
            if (before > 0 && after > MUCH_SLOWER_TIMES * before && after - before > MUCH_SLOWER_NANOS) {
                return Optional.of(String.format(
                        Locale.ROOT,
                        "is much slower: %s usually take %.1f ms, where the old version took %.1f ms",
                        kind.plural(),
                        after / 1e6,
                        before / 1e6));
            }
        }
        return Optional.empty();
    }
}
