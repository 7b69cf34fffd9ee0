package dev.lamella.core.facility.service;

import dev.lamella.core.facility.scope.ThreadCalls;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A declared service, which its first user constructs. Other threads wait for it, unless that would form a cycle of
 * constructors that look each other up. In that case the look-up finds nothing, as it does on one thread.
 */
final class LazyInstance {
    private static final long LOOK_EVERY_MILLIS = 20;

    private volatile @Nullable Object made;
    private @Nullable ThreadCalls maker;
    private boolean tried;

    @Nullable
    Object made() {
        return made;
    }

    /** {@code waiting} tells what each thread of this runtime waits for, and is the lock of every instance. */
    @Nullable
    Object make(ThreadCalls self, Map<ThreadCalls, LazyInstance> waiting, Supplier<@Nullable Object> constructor) {
        if (claim(self, waiting)) {
            try {
                made = constructor.get();
            } finally {
                synchronized (waiting) {
                    maker = null;
                    waiting.notifyAll();
                }
            }
        }
        return made;
    }

    private boolean claim(ThreadCalls self, Map<ThreadCalls, LazyInstance> waiting) {

        synchronized (waiting) {
            if (!tried) {
                tried = true;
                maker = self;
                return true;
            }
            try {
                while (maker != null && canWaitFor(maker, self) && !leadsTo(self, waiting)) {
                    waiting.put(self, this);
                    waiting.wait(LOOK_EVERY_MILLIS);
                    waiting.remove(self);
                }
            } catch (InterruptedException e) {
                waiting.remove(self);
                Thread.currentThread().interrupt();
            }
            return false;
        }
    }

    /** A constructor may be waiting for the end of a reload, which in turn waits for its callbacks. */
    private static boolean canWaitFor(ThreadCalls maker, ThreadCalls self) {
        return !maker.isThreadAbandoned() && (self.mayWaitForOperations() || !maker.isAwaitingOperation());
    }

    private boolean leadsTo(ThreadCalls thread, Map<ThreadCalls, LazyInstance> waiting) {
        LazyInstance next = this;
        while (next != null && next.maker != thread) {
            next = waiting.get(next.maker);
        }
        return next != null;
    }
}
