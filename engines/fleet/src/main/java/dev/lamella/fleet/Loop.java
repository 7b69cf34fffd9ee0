package dev.lamella.fleet;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A thread that repeats a step once a second, and at once when it is woken. A step that fails is simply tried again. */
final class Loop implements AutoCloseable {
    interface Step {
        void take() throws Exception;
    }

    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;

    /** {@code afterStep} gets what the step has thrown, or {@code null}. */
    Loop(String name, Step step, Consumer<@Nullable Exception> afterStep) {
        thread = new Thread(() -> run(step, afterStep), name);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    void wake() {
        wakeUps.release();
    }

    private void run(Step step, Consumer<@Nullable Exception> afterStep) {
        while (!closed) {
            Exception failure = null;
            try {
                step.take();
            } catch (Exception e) {
                failure = e;
            }
            if (!closed) {
                afterStep.accept(failure);
                pause();
            }
        }
    }

    private void pause() {
        try {
            if (wakeUps.tryAcquire(1, TimeUnit.SECONDS)) {
                wakeUps.drainPermits();
            }
        } catch (InterruptedException expected) {
            // The loop sees whether it has been closed.
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            // A step that is under way must not start anything that the caller is about to close.
            thread.join(TimeUnit.SECONDS.toMillis(2));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
