package dev.lamella.core.facility.jvm;

import dev.lamella.core.support.thread.RuntimeThreads;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * A check of a mod's timers or pools, which is repeated once a second for as long as it returns {@code true}. It keeps
 * no mod in memory.
 */
final class Chore {
    private final RuntimeThreads threads;
    private final BooleanSupplier work;
    private final AtomicBoolean planned = new AtomicBoolean();

    /** {@code work} returns whether it is needed again. */
    Chore(RuntimeThreads threads, BooleanSupplier work) {
        this.threads = threads;
        this.work = work;
    }

    void plan() {
        if (planned.compareAndSet(false, true)) {
            schedule(threads, new WeakReference<>(this));
        }
    }

    private static void schedule(RuntimeThreads threads, Reference<Chore> reference) {
        Runnable look = () -> {
            Chore chore = reference.get();
            if (chore != null) {
                chore.planned.set(false);
                if (chore.work.getAsBoolean()) {
                    chore.plan();
                }
            }
        };
        var unused = threads.schedule(() -> threads.execute(look), TimeUnit.SECONDS.toNanos(1));
    }
}
