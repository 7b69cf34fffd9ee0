package dev.lamella.core.operator.deploy;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Applies a lock file at the start, and whenever its content has changed. It reads the file each time, since a mounted ConfigMap changes
 * by the swap of a link further up, which no watch on the file would see.
 */
public final class LockFollower implements Runnable, AutoCloseable {
    private static final long PAUSE_MILLIS = 250;
    private static final long FIRST_RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long LONGEST_RETRY_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Path file;
    private final Supplier<Reply> apply;
    private final CountDownLatch closed = new CountDownLatch(1);

    public LockFollower(Path file, Supplier<Reply> apply) {
        this.file = file;
        this.apply = apply;
    }

    @Override
    public void run() {
        ByteBuffer seen = content();
        boolean due = true;
        long notBefore = System.nanoTime();
        long retry = FIRST_RETRY_NANOS;
        try {
            while (!closed.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
                ByteBuffer now = content();
                if (!now.equals(seen)) {
                    // The file may be half written, so it must stay unchanged for one pause.
                    seen = now;
                    due = true;
                    notBefore = System.nanoTime();
                    retry = FIRST_RETRY_NANOS;
                } else if (due && System.nanoTime() - notBefore >= 0) {
                    due = isWorthAnotherTry(applyAndLog());
                    notBefore = System.nanoTime() + retry;
                    retry = Math.min(2 * retry, LONGEST_RETRY_NANOS);
                }
            }
        } catch (InterruptedException e) {
            Log.CORE.warn("{} is no longer followed, because its thread was interrupted.", file);
        }
    }

    private ByteBuffer content() {
        try {
            return ByteBuffer.wrap(Json.bytes(file));
        } catch (IOException e) {
            // Applying it reports the cause.
            return ByteBuffer.allocate(0);
        }
    }

    private List<Problem> applyAndLog() {
        try {
            Reply reply = apply.get();
            if (reply.ok()) {
                Log.CORE.info("Applied {}: {}", file, reply.output().replace('\n', ' '));
            } else if (closed.getCount() > 0) {
                Log.CORE.error(
                        "{} has not been applied{}: {}",
                        file,
                        isWorthAnotherTry(reply.problems()) ? " yet, and will be tried again" : "",
                        reply.problems().stream().map(Problem::message).collect(Collectors.joining(" ")));
            }
            return reply.problems();
        } catch (RuntimeException fault) {
            // The next change of the file deserves a try all the same.
            Log.CORE.error("{} has not been applied, because Lamella itself failed", file, fault);
            return List.of();
        }
    }

    /** A repository may come back, and a package may yet be published. A version that has failed would only fail again. */
    private static boolean isWorthAnotherTry(List<Problem> problems) {
        return problems.stream()
                .anyMatch(problem -> problem.code() == Code.DOWNLOAD_FAILED || problem.code() == Code.NOT_FOUND);
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
