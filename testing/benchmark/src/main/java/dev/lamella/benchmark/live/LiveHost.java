package dev.lamella.benchmark.live;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.lamella.benchmark.live.api.Counter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reloads the mod in its working folder while four threads call it, and prints what they saw. Its argument is their pause
 * between calls, in nanoseconds.
 */
public abstract class LiveHost {
    static final String SOUND = "sound.jar";
    static final String FAILING = "failing.jar";
    static final Path INSTALLED = Path.of("mods", "counter.jar").toAbsolutePath();

    private static final int CALLERS = 4;
    private static final int RELOADS = 1_000;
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
        Files.copy(Path.of(version), INSTALLED, REPLACE_EXISTING);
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

    private long[] reloadWhileCalled(List<Caller> callers) throws Exception {
        long[] nanos = new long[RELOADS];
        for (int i = 0; i < RELOADS; i++) {
            long enough = sum(callers, caller -> caller.calls) + CALLS_BETWEEN_RELOADS;
            while (sum(callers, caller -> caller.calls) < enough) {
                LockSupport.parkNanos(500_000);
            }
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
