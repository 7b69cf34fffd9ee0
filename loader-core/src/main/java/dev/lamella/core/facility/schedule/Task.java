package dev.lamella.core.facility.schedule;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallStats;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A task that is armed while its mod's gate is open. */
final class Task extends ScopedRegistration {
    enum Kind {
        /** From the executor: it may start during {@code onEnable}, and runs at most once in the mod's life. */
        AT_ONCE,
        ONCE,
        /** As {@link #ONCE}, for a job, which the next version plans again. */
        JOB,
        REPEATING
    }

    private final ModScheduler scheduler;
    private final Kind kind;
    private final long nanos;
    private final Runnable body;
    /**
     * The body in the form in which it is run. A callback, for example, may wait for a task that it submits to any mod,
     * so no reload may hold that task.
     */
    private final Runnable run;
    /** The series of runs of the present enable. A run of an earlier series does nothing. */
    private @Nullable Series series;

    private boolean started;
    private boolean running;
    private boolean ended;
    /** Whether the mod's new version has taken over this task's schedule. */
    private boolean retired;

    Task(Scope scope, ModScheduler scheduler, Kind kind, long nanos, Runnable body) {
        super(scope);
        this.scheduler = scheduler;
        this.kind = kind;
        this.nanos = nanos;
        this.body = Objects.requireNonNull(body, "task");
        this.run = kind == Kind.AT_ONCE ? scope.hold().handOn(body) : body;
    }

    @Override
    public String describe() {
        return kind == Kind.REPEATING ? "task every " + TimeUnit.NANOSECONDS.toMillis(nanos) + " ms" : "task";
    }

    @Override
    public void gateChanged(Caller caller) {
        boolean dropped;
        synchronized (this) {
            boolean open = kind == Kind.AT_ONCE
                    ? !scope.gate().isClosed() || (series != null && mustRun())
                    : scope.gate().isOpen();
            dropped = !open && series != null && kind == Kind.AT_ONCE;
            if (!open) {
                passOnBeat();
                disarm();
            } else if (series == null && !ended) {
                series = new Series();
                series.planFirst(kind == Kind.REPEATING ? scope.gate().beats().take(nanos) : null);
            }
        }
        if (dropped) {
            close(caller);
        }
    }

    private void passOnBeat() {
        if (series != null
                && kind == Kind.REPEATING
                && !retired
                && scope.update().includes(scope.gate())) {
            scope.gate().beats().leave(nanos, running ? series.due + nanos : series.due);
        }
    }

    @Override
    public synchronized void retire(Caller caller) {
        passOnBeat();
        retired = true;
    }

    /** Nothing can cancel such a task, and its future would never complete. */
    private boolean mustRun() {
        return kind == Kind.AT_ONCE && body instanceof CompletableFuture.AsynchronousCompletionTask;
    }

    @Override
    protected boolean isWork() {
        return kind == Kind.AT_ONCE;
    }

    @Override
    protected synchronized boolean isQueued() {
        return kind == Kind.AT_ONCE && series != null && !started;
    }

    @Override
    protected void detach(Caller caller) {
        boolean neverRan;
        synchronized (this) {
            ended = true;
            neverRan = !started;
            disarm();
        }
        if (neverRan
                && kind == Kind.ONCE
                && !(body instanceof Future)
                && caller != Caller.DIRECT
                && scope.update().wasOpen(scope.gate())) {
            scope.droppedTasks().incrementAndGet();
        }
        if (neverRan && body instanceof Future<?> future) {
            // This runs whatever has been chained to the future.
            caller.call(scope, "cancelling a task", () -> future.cancel(false));
        }
    }

    private void disarm() {
        if (series != null && series.timer != null) {
            series.timer.cancel(false);
        }
        series = null;
    }

    private final class Series implements Runnable {
        private long due = System.nanoTime();
        private @Nullable Future<?> timer;

        void planFirst(@Nullable Long inherited) {
            if (inherited == null) {
                planNext();
            } else {
                due = inherited;
                timer = scheduler.submitAfter(due - System.nanoTime(), this);
            }
        }

        /** Schedules the next run on the period's fixed schedule, and skips the runs whose time has passed. */
        void planNext() {
            if (nanos == 0) {
                scheduler.submit(this);
                return;
            }
            long now = System.nanoTime();
            due += (Math.max(0, now - due) / nanos + 1) * nanos;
            timer = scheduler.submitAfter(due - now, this);
        }

        @Override
        public void run() {
            ActiveCall call = enter();
            if (call == null) {
                return;
            }
            if (!begin()) {
                call.leave();
                return;
            }
            call.count(scope.gate(), CallStats.Kind.TASK);
            scope.tell(call, "A task", Runnable::run, run);
            switch (kind) {
                case AT_ONCE -> close();
                case ONCE, JOB -> finish();
                case REPEATING -> repeat();
            }
        }

        /**
         * Enters the mod. A draining call or a callback may be waiting for a task of the executor, so an update holds
         * only timed tasks. Even timed tasks continue while a future is unfinished, because one of them may have to
         * complete it.
         */
        private @Nullable ActiveCall enter() {
            CallGate gate = scope.gate();
            if (kind == Kind.AT_ONCE) {
                return mustRun() ? gate.enterAnyway() : gate.enter(true);
            }
            ActiveCall call = gate.enterUnlessHeld();
            if (call == null && scope.update().isWaitingForWork(gate)) {
                return gate.enter();
            } else if (call == null && gate.isOpen()) {
                scope.hold().whenSettled(() -> scheduler.submit(this));
            } else if (call != null && !gate.admits(call)) {
                call.leave();
                return null;
            }
            return call;
        }

        private boolean begin() {
            // A future that the old version still owes may be one that this task completes.
            boolean isNeeded = kind == Kind.REPEATING && scope.update().isWaitingForWork(scope.gate());
            synchronized (Task.this) {
                if (series == this && kind == Kind.REPEATING && (running || (retired && !isNeeded))) {
                    // A run of the last enable may still be going, if it asked for the disable itself, or was
                    // abandoned.
                    planNext();
                    return false;
                }
                started |= series == this;
                running |= series == this;
                return series == this;
            }
        }

        private void repeat() {
            synchronized (Task.this) {
                running = false;
                if (series == this) {
                    planNext();
                }
            }
        }
    }
}
