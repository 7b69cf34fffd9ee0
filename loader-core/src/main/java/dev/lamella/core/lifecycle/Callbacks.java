package dev.lamella.core.lifecycle;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.leak.SystemStreams;
import dev.lamella.core.link.Site;
import dev.lamella.core.scope.Failures;
import dev.lamella.core.scope.Scope;
import dev.lamella.core.scope.Threads;
import dev.lamella.core.scope.Visit;
import dev.lamella.core.scope.Visitor;
import dev.lamella.core.scope.Visitors;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs mod code for an operation, on a thread that can be abandoned. One thread serves a whole operation, since a
 * thread for each callback would cost more than most callbacks do. It ends with the operation, and its thread-locals
 * with it.
 */
final class Callbacks {
    private static final long LOOK_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A piece of mod code. */
    interface Body {
        void run() throws Exception;
    }

    private final Site site;
    private final Visitors visitors;
    private final Duration timeout;
    private @Nullable ExecutorService executor;
    private @Nullable Scope lastScope;

    Callbacks(Site site, Visitors visitors, Duration timeout) {
        this.site = site;
        this.visitors = visitors;
        this.timeout = timeout;
    }

    /** Runs code whose failure fails the step. */
    void require(Scope scope, String what, Body body) throws Rejection {
        Problem problem = run(scope, what, body);
        if (problem != null) {
            throw new Rejection(problem);
        }
    }

    /** Runs code whose failure is only logged. */
    void attempt(Scope scope, String what, Body body) {
        Problem problem = run(scope, what, body);
        if (problem != null) {
            tooLate(scope, problem);
        }
    }

    /** Any other failure has been logged where it happened. */
    static void tooLate(Scope scope, Problem problem) {
        if (problem.code() == Code.REFUSED) {
            scope.logger().warn("{} It is too late to refuse there.", problem.message());
        }
    }

    private @Nullable Problem run(Scope scope, String what, Body body) {
        // A thread that another mod starts from here would inherit, and hold, this mod's values.
        if (scope != lastScope && site.shared().isUsed("java.lang.InheritableThreadLocal")) {
            retire();
        }
        if (executor == null) {
            executor = Executors.newFixedThreadPool(1, site.threads().factory("callbacks", true));
        }
        lastScope = scope;
        var call = new Call(scope, what, body);
        Future<Optional<Problem>> result = executor.submit(call);
        long deadline = System.nanoTime() + timeout.toNanos();
        while (!Threads.await(result, Math.min(LOOK_EVERY_NANOS, deadline - System.nanoTime()))) {
            Problem stuck = call.giveUpIfStuck(System.nanoTime() - deadline >= 0);
            if (stuck != null) {
                retire();
                scope.logger().error("{}", stuck.message());
                return stuck;
            }
        }
        return Threads.await(result).orElse(null);
    }

    /** Lets the thread end. */
    void retire() {
        if (executor != null) {
            executor.shutdown();
            executor = null;
        }
        lastScope = null;
    }

    private final class Call implements Callable<Optional<Problem>> {
        private final Scope scope;
        private final String what;
        private final Body body;
        private volatile @Nullable Visitor visitor;

        Call(Scope scope, String what, Body body) {
            this.scope = scope;
            this.what = what;
            this.body = body;
        }

        @Override
        public Optional<Problem> call() {
            Visit visit = scope.gate().enterAnyway();
            visitor = visitors.current();
            scope.beginCallback();
            SystemStreams streams = SystemStreams.now();
            try {
                body.run();
                return Optional.empty();
            } catch (Throwable failure) {
                // A thread that is still interrupted cannot write the log file.
                Thread.interrupted();
                return Optional.of(Failures.of(scope, what, failure));
            } finally {
                streams.restoreWith(scope);
                visit.leave();
            }
        }

        @Nullable
        Problem giveUpIfStuck(boolean late) {
            Visitor stuck = visitor;
            Thread thread = stuck == null ? null : stuck.thread();
            if (stuck == null || thread == null || !(late || Threads.isExiting(thread))) {
                return null;
            }
            Problem problem = late
                    ? Failures.timeout(scope.name(), what, timeout, thread, "was abandoned")
                    : new Problem(
                            scope.name(),
                            Code.CALLBACK_FAILED,
                            scope.name() + " called System.exit in " + what + ". A mod should call runtime().stop().");
            stuck.abandon();
            site.threads().giveUp(thread);
            return problem;
        }
    }
}
