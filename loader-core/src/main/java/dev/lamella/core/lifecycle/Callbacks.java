package dev.lamella.core.lifecycle;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Runs mod code for an operation, one piece at a time and each under the time-out. */
final class Callbacks {
    /** A piece of mod code. */
    interface Body {
        void run() throws Exception;
    }

    private final Kernel kernel;
    private final Runner runner;

    /** For the callbacks that a step causes while the first runner is taking it, such as those of listeners. */
    private final Runner inner;

    Callbacks(Kernel kernel) {
        this.kernel = kernel;
        this.runner = new Runner(kernel);
        this.inner = new Runner(kernel);
    }

    /** Runs code whose failure fails the step. */
    void require(Scope scope, String what, Body body) throws Rejection {
        run(new Callback(scope, what) {
            @Override
            void call() throws Exception {
                body.run();
            }
        });
    }

    /** Runs code whose failure is only logged. */
    void attempt(Scope scope, String what, Body body) {
        try {
            require(scope, what, body);
        } catch (Rejection e) {
            tooLate(scope, e.first());
        } catch (RuntimeException | Error fault) {
            Faults.log(what, fault);
        }
    }

    /** Any other failure has been logged where it happened. */
    static void tooLate(Scope scope, Problem problem) {
        if (problem.code() == Code.REFUSED) {
            scope.logLifecycle(Level.WARN, problem.message() + " It is too late to refuse there.");
        }
    }

    void run(Callback callback) throws Rejection {
        (runner.isBusy() ? inner : runner).run(callback, new ArrayDeque<>(0));
    }

    /**
     * Takes steps from a queue until it is empty, a shutdown begins or one fails.
     *
     * @return the failure, which leaves the later steps in the queue; else {@code null}
     */
    @Nullable
    Problem runAll(Queue<Callback> queue) {
        try {
            while (!queue.isEmpty() && !kernel.isClosing()) {
                runner.run(queue.remove(), queue);
            }
            return null;
        } catch (Rejection e) {
            return e.first();
        }
    }

    /** Lets the threads end. */
    void retire() {
        runner.retire();
        inner.retire();
    }
}
