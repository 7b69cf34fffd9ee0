package dev.lamella.core.facility.scope;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Counts the calls into one load of a mod and their errors, and times a few of them. It holds no reference to the mod's
 * objects.
 *
 * <p>A call adds to a counter that few other threads use, without an atomic instruction. Two threads can therefore lose
 * a count between them, which is too rare to affect an error rate.
 */
@SuppressWarnings("EnumOrdinal") // An index into an array is all that a call can afford.
public final class CallStats {
    /** The kinds of call. Each is counted apart, so that a busy timer does not hide a service that always fails. */
    public enum Kind {
        SERVICE("calls of its services"),
        LISTENER("calls of its listeners"),
        COMMAND("commands"),
        TASK("tasks"),
        /** What a framework reports, such as an HTTP request. */
        REQUEST("requests");

        private final String plural;

        Kind(String plural) {
            this.plural = plural;
        }

        public String plural() {
            return plural;
        }
    }

    /**
     * The figures of one kind of call.
     *
     * @param recentShare the share of errors among the latest calls, from 0 to 1
     * @param medianNanos the usual time of a recent call; 0 if too few have been timed
     */
    public record Figures(long calls, long errors, double recentShare, long medianNanos) {}

    /** The counters of one stripe fill a cache line. */
    private static final int STRIDE = 8;

    private static final int STRIPES = Math.min(64, 2 * Runtime.getRuntime().availableProcessors());
    private static final int TIMED_EVERY = 128;
    private static final int TIMES_KEPT = 32;
    private static final int FEWEST_TIMES = 5;
    private static final int LONG_WINDOW = 200;
    private static final int SHORT_WINDOW = 20;
    private static final int OUTAGE = 5;

    /** The latest errors and times of one kind, each in a ring. */
    private static final class Latest {
        /** How many calls there had been at each error. */
        final long[] errorsAt = new long[LONG_WINDOW];

        final long[] nanos = new long[TIMES_KEPT];
        long errors;
        long timed;
    }

    private long @Nullable [] counts;
    private final @Nullable Latest[] latest = new Latest[STRIDE];
    private volatile String lastError = "";
    /** The recent error rate of the previous load, by kind; negative where that is unknown. */
    private double @Nullable [] inherited;

    /** The stripe of the n-th thread. */
    static int stripe(int thread) {
        return Math.floorMod(thread, STRIPES) * STRIDE;
    }

    /** Counts a call that begins, and tells whether to time it. */
    boolean begin(int stripe, Kind kind) {
        long[] known = counts;
        long number = (known != null ? known : allocate())[stripe + kind.ordinal()]++;
        return number < TIMES_KEPT || (number & (TIMED_EVERY - 1)) == 0;
    }

    private synchronized long[] allocate() {
        counts = counts != null ? counts : new long[STRIPES * STRIDE];
        return counts;
    }

    private Latest latest(Kind kind) {
        Latest known = latest[kind.ordinal()];
        known = known != null ? known : new Latest();
        latest[kind.ordinal()] = known;
        return known;
    }

    synchronized void took(Kind kind, long nanos) {
        Latest ring = latest(kind);
        ring.nanos[(int) (ring.timed++ % TIMES_KEPT)] = nanos;
    }

    synchronized void failed(Kind kind) {
        Latest ring = latest(kind);
        ring.errorsAt[(int) (ring.errors++ % LONG_WINDOW)] = calls(kind);
    }

    private long calls(Kind kind) {
        long[] known = counts;
        long sum = 0;
        for (int i = kind.ordinal(); known != null && i < known.length; i += STRIDE) {
            sum += known[i];
        }
        return sum;
    }

    void describeError(String text) {
        lastError = text;
    }

    /** The text of the last error that was logged; empty if there was none. */
    public String lastError() {
        return lastError;
    }

    public synchronized Figures figures(Kind kind) {
        Latest ring = latest[kind.ordinal()];
        long calls = calls(kind);
        if (ring == null || calls == 0) {
            return new Figures(calls, 0, 0, 0);
        }
        // An outage may have begun only a few calls ago.
        double last = share(ring, calls, OUTAGE);
        double recent = Math.max(share(ring, calls, LONG_WINDOW), last == 0 ? 0 : share(ring, calls, SHORT_WINDOW));
        recent = last == 1 ? 1 : recent;
        long[] times = Arrays.stream(ring.nanos).limit(ring.timed).sorted().toArray();
        return new Figures(
                Math.max(calls, ring.errors),
                ring.errors,
                recent,
                times.length < FEWEST_TIMES ? 0 : times[times.length / 2]);
    }

    /** Copies the error rates of an earlier load, so that a reload does not hide an outage. */
    public void inherit(CallStats earlier) {
        double[] shares = earlier.recentShares();
        synchronized (this) {
            inherited = shares;
        }
    }

    private synchronized double[] recentShares() {
        double[] shares = new double[Kind.values().length];
        for (Kind kind : Kind.values()) {
            shares[kind.ordinal()] =
                    calls(kind) > 0 ? figures(kind).recentShare() : inherited == null ? -1 : inherited[kind.ordinal()];
        }
        return shares;
    }

    /**
     * Returns the error rate to expect. For a kind of call that has never been made, this is the highest rate of the
     * other kinds.
     */
    public double usualShare(Kind kind) {
        double[] shares = recentShares();
        return shares[kind.ordinal()] >= 0
                ? shares[kind.ordinal()]
                : Arrays.stream(shares).reduce(0, Math::max);
    }

    private static double share(Latest ring, long calls, int window) {
        long errors = Arrays.stream(ring.errorsAt)
                .limit(ring.errors)
                .filter(at -> at > calls - window)
                .count();
        return Math.min(1, (double) errors / Math.min(window, calls));
    }
}
