package dev.lamella.core.lifecycle.callback;

import dev.lamella.api.Problem;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.text.Rejection;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes one step of the start for many mods with a single hand-over between threads, which costs more than most
 * callbacks do. This is tuning: with a plain loop in its place, 1,000 mods start some 10% later.
 *
 * <p>The steps themselves run on a callback thread, while the operation's thread only watches the time-out. If the
 * operation's thread abandons the callback thread, it runs the same step again itself, and there the callback fails
 * with the time-out. So a step must be able to repeat what it does before its main callback, and must not use
 * {@code finally}.
 */
public final class CallbackBatch {
    /** A step that calls {@link CallbackExecutor#runInBatch} once. An abandoned thread keeps all that it refers to. */
    public interface Step<T> {
        void take(T mod) throws Rejection;
    }

    private final CallbackThread thread;

    private CallbackThread.@Nullable Job job;
    private @Nullable Problem timedOut;

    CallbackBatch(CallbackThread thread) {
        this.thread = thread;
    }

    /** Takes the step for each mod, and removes it from the queue. Returns at the first failure, or once told to stop. */
    <T> @Nullable Problem run(Queue<T> mods, Step<T> step, BooleanSupplier stop) {
        while (!mods.isEmpty() && !stop.getAsBoolean()) {

            int[] begun = {0};
            job = thread.new Job() {
                @Override
                public Optional<Problem> call() {
                    Problem problem;
                    do {
                        begun[0] = mods.size();
                        problem = takeNext(mods, step);
                    } while (problem == null && !mods.isEmpty() && !stop.getAsBoolean());
                    return Optional.ofNullable(problem);
                }
            };
            Problem problem;
            try {
                problem = thread.run(job);
            } finally {
                job = null;
            }
            if (mods.size() == begun[0]) {
                timedOut = problem;
                problem = takeNext(mods, step);
            }
            if (problem != null) {
                return problem;
            }
        }
        return null;
    }

    /** A mod stays in the queue until its step has ended, which on an abandoned thread it never does. */
    private static <T> @Nullable Problem takeNext(Queue<T> mods, Step<T> step) {
        Problem problem = null;
        try {
            step.take(mods.element());
        } catch (Rejection e) {
            problem = e.first();
        }
        mods.remove();
        return problem;
    }

    /** Runs a step's main callback; {@code false} outside a batch. */
    boolean call(Scope scope, String what, CallbackExecutor.Body body) throws Rejection {
        Problem problem = job != null ? job.callMod(scope, what, body) : timedOut;
        timedOut = null;
        if (problem != null) {
            throw new Rejection(problem);
        }
        return job != null;
    }

    void retire() {
        thread.retire();
    }
}
