package dev.lamella.core.facility.schedule;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A task that is armed while its mod's gate is open. */
final class Task extends ScopedRegistration {
    enum Kind {
        /** From the executor: it may start during {@code onEnable}, and runs at most once in the mod's life. */
        AT_ONCE,
        ONCE,
        REPEATING
    }

    private final ModScheduler scheduler;
    private final Kind kind;
    private final long nanos;
    private final Runnable body;
    /** The body as it is run. A callback, say, may wait for a task that it gives to any mod, so no reload may hold that. */
    private final Runnable run;
    /** The series of runs of the present enable. A run of an earlier series does nothing. */
    private @Nullable Series series;

    private boolean started;
    private boolean running;
    private boolean ended;

    Task(Scope scope, ModScheduler scheduler, Kind kind, long nanos, Runnable body) {
        super(scope);
        this.scheduler = scheduler;
        this.kind = kind;
        this.nanos = nanos;
        this.body = Objects.requireNonNull(body, "task");
        this.run = kind == Kind.AT_ONCE ? scope.hold().passExemptionTo(body) : body;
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
                    ? !scope.gate().isClosed()
                    : scope.gate().isOpen();
            dropped = !open && series != null && kind == Kind.AT_ONCE;
            if (!open) {
                disarm();
            } else if (series == null && !ended) {
                series = new Series();
                series.planNext();
            }
        }
        if (dropped) {
            close(caller);
        }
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

        /** Keeps to the beat of the period, and skips the beats that have passed. */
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
            Hold hold = scope.hold();
            ActiveCall call = scope.gate().enter(kind == Kind.AT_ONCE);
            if (call == null) {
                return;
            }
            // A draining call or a callback may be waiting for a task of the executor, so only timed ones are held.
            if (kind != Kind.AT_ONCE && !hold.admitOrRetry(call, () -> scheduler.submit(this))) {
                return;
            }
            if (!begin()) {
                call.leave();
                return;
            }
            scope.tell(call, "A task", Runnable::run, run);
            switch (kind) {
                case AT_ONCE -> close();
                case ONCE -> finish();
                case REPEATING -> repeat();
            }
        }

        private boolean begin() {
            synchronized (Task.this) {
                if (series == this && running && kind == Kind.REPEATING) {
                    // A run of the last enable is still going: it asked for the disable itself, or was abandoned.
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
