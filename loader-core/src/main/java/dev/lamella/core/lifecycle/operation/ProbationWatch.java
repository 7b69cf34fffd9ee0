package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Looks at the mods on probation ten times a second, for as long as there are any, and asks for an operation when a verdict is due. */
final class ProbationWatch implements Runnable {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Probations probations;
    private final RuntimeThreads threads;
    private final Operations operations;
    private final AtomicBoolean planned = new AtomicBoolean();

    ProbationWatch(Probations probations, RuntimeThreads threads, Operations operations) {
        this.probations = probations;
        this.threads = threads;
        this.operations = operations;
    }

    void plan() {
        if (!probations.running().isEmpty() && planned.compareAndSet(false, true)) {
            var unused = threads.schedule(() -> threads.execute(this), PAUSE_NANOS);
        }
    }

    @Override
    public void run() {
        InternalErrors.runOrLog("a probation", () -> {
            if (probations.findFailure() != null || !probations.due().isEmpty()) {
                operations.decideProbations();
            }
        });
        planned.set(false);
        plan();
    }
}
