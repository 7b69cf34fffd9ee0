package dev.lamella.benchmark.live;

import dev.lamella.benchmark.live.api.Counter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reloads the mod in its working folder while four threads call it, and prints what they saw. Its argument is their pause
 * between calls, in nanoseconds.
 */
public abstract class LiveHost {
    /** As the second argument, asks for a few updates, and for the pause of each. */
    public static final String PAUSES = "pauses";

    static final String SOUND = "sound.jar";
    static final String FAILING = "failing.jar";
    static final Path INSTALLED = Path.of("mods", "counter.jar").toAbsolutePath();

    private static final int CALLERS = 4;
    private static final int RELOADS = 1_000;
    private static final int PAUSED_UPDATES = 15;
    private static final int CALLS_BETWEEN_RELOADS = 1_000;

    LiveHost() {}

    /** Returns when the installed mod has started. */
    abstract void start() throws Exception;

    /** Installs a version. If that does not start, the sound one runs again and the result is {@code false}. */
    abstract boolean update(String version) throws Exception;

    /** The service for one call, got as the framework's documentation recommends. */
    abstract @Nullable Counter counter();

    static void install(String version) throws IOException {
        Files.createDirectories(INSTALLED.getParent());
        // A copy would take time, during which a peer has no version.
        Files.deleteIfExists(INSTALLED);
        Files.createLink(INSTALLED, Path.of(version));
    }

    /** Ends the JVM, which a framework's threads would keep alive. */
    final void measure(String[] args) {
        try {
            install(SOUND);
            start();
            List<Caller> callers = Stream.generate(() -> new Caller(this, Long.parseLong(args[0])))
                    .limit(CALLERS)
                    .toList();
            callers.forEach(Thread::start);
            if (args.length > 1 && args[1].equals(PAUSES)) {
                reportPauses(callers);
                System.exit(0);
            }
            long[] reloads = reloadWhileCalled(callers);
            for (Caller caller : callers) {
                caller.stopped = true;
                caller.join();
            }
            report(callers, reloads);
            System.exit(0);
        } catch (Throwable e) {
            e.printStackTrace(System.err);
            System.exit(1);
        }
    }

    private static void awaitCalls(List<Caller> callers) {
        long enough = sum(callers, caller -> caller.calls) + CALLS_BETWEEN_RELOADS;
        while (sum(callers, caller -> caller.calls) < enough) {
            LockSupport.parkNanos(500_000);
        }
    }

    private void reportPauses(List<Caller> callers) throws Exception {
        long[] waits = new long[PAUSED_UPDATES];
        long[] gaps = new long[PAUSED_UPDATES];
        for (int i = 0; i < PAUSED_UPDATES; i++) {
            // Updates are minutes apart in real life, so the compiler has finished with the last one.
            Thread.sleep(1_000);
            takeLongest(callers, caller -> caller.longestWait);
            takeLongest(callers, caller -> caller.longestGap);
            if (!update(SOUND)) {
                throw new IllegalStateException("Update " + i + " failed");
            }
            awaitCalls(callers);
            waits[i] = takeLongest(callers, caller -> caller.longestWait);
            gaps[i] = takeLongest(callers, caller -> caller.longestGap);
        }
        System.out.printf(
                Locale.ROOT,
                "    without an answer  %s%n    waiting in a call  %s%n    failed or skipped  %,d%n",
                firstMedianAndLongest(gaps),
                firstMedianAndLongest(waits),
                sum(callers, caller -> caller.failed + caller.empty + caller.stale));
    }

    private static long takeLongest(List<Caller> callers, Function<Caller, AtomicLong> figure) {
        return callers.stream()
                .map(figure)
                .mapToLong(nanos -> nanos.getAndSet(0))
                .max()
                .orElseThrow();
    }

    private static String firstMedianAndLongest(long[] nanos) {
        long[] sorted = Arrays.stream(nanos).sorted().toArray();
        return String.format(
                Locale.ROOT,
                "first %.1f ms, median %.1f ms, longest %.1f ms",
                nanos[0] / 1e6,
                sorted[sorted.length / 2] / 1e6,
                sorted[sorted.length - 1] / 1e6);
    }

    private long[] reloadWhileCalled(List<Caller> callers) throws Exception {
        long[] nanos = new long[RELOADS];
        for (int i = 0; i < RELOADS; i++) {
            awaitCalls(callers);
            boolean sound = i % 10 != 9;
            long before = System.nanoTime();
            if (update(sound ? SOUND : FAILING) != sound) {
                throw new IllegalStateException("Reload " + i + (sound ? " failed" : " should have failed"));
            }
            nanos[i] = System.nanoTime() - before;
        }
        return nanos;
    }

    private void report(List<Caller> callers, long[] reloads) {
        long calls = sum(callers, caller -> caller.calls);
        long failed = sum(callers, caller -> caller.failed);
        long empty = sum(callers, caller -> caller.empty);
        long stale = sum(callers, caller -> caller.stale);
        long lost = failed + empty + stale;
        long total = Objects.requireNonNull(counter()).total();
        long[] waits =
                callers.stream().flatMapToLong(caller -> caller.waits.build()).toArray();
        System.out.printf(
                Locale.ROOT,
                """
                    calls              %,d
                    failed or skipped  %,d (%,d threw, %,d found nothing, %,d reached a stopped instance)
                    counter            %,d of %,d that succeeded
                    reload             %s
                    calls that waited  %,d: %s
                """,
                calls,
                lost,
                failed,
                empty,
                stale,
                total,
                calls - lost,
                spread(reloads),
                waits.length,
                spread(waits));
    }

    private static String spread(long[] nanos) {
        if (nanos.length == 0) {
            return "none";
        }
        Arrays.sort(nanos);
        return String.format(
                Locale.ROOT,
                "median %.2f ms, 99th percentile %.2f ms",
                nanos[nanos.length / 2] / 1e6,
                nanos[(int) (nanos.length * 0.99)] / 1e6);
    }

    private static long sum(List<Caller> callers, ToLongFunction<Caller> figure) {
        return callers.stream().mapToLong(figure).sum();
    }
}
