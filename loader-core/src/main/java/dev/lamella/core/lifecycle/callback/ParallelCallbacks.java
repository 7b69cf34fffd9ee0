package dev.lamella.core.lifecycle.callback;

import dev.lamella.api.Problem;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Runs the callbacks of several mods at once, each under its own time-out. Only the operation's thread uses it. */
public final class ParallelCallbacks implements AutoCloseable {
    private static final int MOST_AT_ONCE = 32;

    /** A callback that has ended, whose step is yet to be finished. */
    public record Ended(Transition transition, @Nullable Rejection failure) {}

    private record Running(
            Transition transition, CallbackThread thread, CallbackThread.Job job, Future<Optional<Problem>> result) {}

    private final RuntimeThreads threads;
    private final Duration timeout;
    private final Deque<CallbackThread> idle = new ArrayDeque<>();
    private final List<Running> running = new ArrayList<>();
    private volatile CompletableFuture<Boolean> anyEnded = new CompletableFuture<>();

    ParallelCallbacks(RuntimeThreads threads, Duration timeout) {
        this.threads = threads;
        this.timeout = timeout;
    }

    public boolean hasRoom() {
        return running.size() < MOST_AT_ONCE;
    }

    public boolean isIdle() {
        return running.isEmpty();
    }

    public void start(Transition transition) {
        CallbackThread thread = idle.isEmpty() ? new CallbackThread(threads, timeout) : idle.pop();
        CallbackThread.Job job = thread.jobOf(transition.scope, transition.callback, transition);
        running.add(new Running(transition, thread, job, thread.start(job, () -> anyEnded.complete(true))));
    }

    /** Waits until one of the callbacks has returned, or has been abandoned. */
    public Ended awaitAny() {
        for (boolean quiet = false; ; quiet = !RuntimeThreads.await(anyEnded, CallbackThread.LOOK_EVERY_NANOS)) {
            anyEnded = new CompletableFuture<>();
            for (Running each : running) {
                boolean done = each.result().isDone();
                Problem problem = done
                        ? RuntimeThreads.await(each.result()).orElse(null)
                        : quiet ? each.thread().abandonIfStuck(each.job()) : null;
                if (done || problem != null) {
                    running.remove(each);
                    idle.push(each.thread());
                    return new Ended(each.transition(), problem == null ? null : new Rejection(problem));
                }
            }
        }
    }

    @Override
    public void close() {
        idle.forEach(CallbackThread::retire);
        running.forEach(each -> each.thread().retire());
    }
}
