package dev.lamella.core.lifecycle.callback;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Runs mod code for the operation in progress, one piece at a time and each under the time-out. */
public final class CallbackExecutor implements ScopedRegistration.Caller {
    /** A piece of mod code. */
    public interface Body {
        void run() throws Throwable;
    }

    private final RuntimeThreads threads;
    private final Duration timeout;
    private final CallbackThread thread;
    private final CallbackBatch batch;

    public CallbackExecutor(RuntimeThreads threads, Duration timeout) {
        this.threads = threads;
        this.timeout = timeout;
        this.thread = new CallbackThread(threads, timeout);
        this.batch = new CallbackBatch(new CallbackThread(threads, timeout));
    }

    /** Runs code whose failure fails the step. */
    public void runOrFail(Scope scope, String what, Body body) throws Rejection {
        Problem problem = thread.run(thread.jobOf(scope, what, body));
        if (problem != null) {
            throw new Rejection(problem);
        }
    }

    /** Runs a step's callback, which may be part of a {@link CallbackBatch}, and returns how it has failed, if it has. */
    public @Nullable Rejection runInBatch(Transition step) {
        try {
            if (!batch.call(step.scope, step.callback, step)) {
                runOrFail(step.scope, step.callback, step);
            }
            return null;
        } catch (Rejection e) {
            return e;
        }
    }

    /** Threads for callbacks that run at the same time. The result must be closed. */
    public ParallelCallbacks inParallel() {
        return new ParallelCallbacks(threads, timeout);
    }

    /** Has the operation's thread do some work while it waits for a callback, whose time-out then begins again. Any thread may ask. */
    public void interject(@Nullable Runnable work) {
        thread.interjection.set(work);
    }

    /** Takes a step for each mod of a queue, as {@link CallbackBatch#run} does. */
    public <T> @Nullable Problem runBatch(Queue<T> mods, CallbackBatch.Step<T> step, BooleanSupplier stop) {
        return batch.run(mods, step, stop);
    }

    /** Runs code whose failure is only logged. */
    public void runOrLog(Scope scope, String what, Body body) {
        try {
            runOrFail(scope, what, body);
        } catch (Rejection e) {
            logLateRefusal(scope, e.first());
        } catch (RuntimeException | Error fault) {
            InternalErrors.log(what, fault);
        }
    }

    @Override
    public void call(Scope owner, String what, Runnable code) {
        runOrLog(owner, what, code::run);
    }

    /** Any other failure has been logged where it happened. */
    public static void logLateRefusal(Scope scope, Problem problem) {
        if (problem.code() == Code.REFUSED) {
            scope.logLifecycle(Level.WARN, problem.message() + " It is too late to refuse there.");
        }
    }

    /** Lets the threads end, and with them the thread-locals that mods have set. */
    public void retire() {
        thread.retire();
        batch.retire();
    }
}
