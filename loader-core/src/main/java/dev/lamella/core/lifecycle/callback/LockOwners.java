package dev.lamella.core.lifecycle.callback;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;

/** Asks the JVM who has the lock that a thread is waiting for. */
final class LockOwners {
    private static final int LONGEST_CHAIN = 16;

    private LockOwners() {}

    /** The one of these threads whose lock blocks the thread, directly or through others. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    static Optional<Thread> blocking(Thread blocked, Set<Thread> suspects) {
        boolean atLock = blocked.getState() == Thread.State.BLOCKED
                || LockSupport.getBlocker(blocked) instanceof AbstractOwnableSynchronizer;
        long next = atLock && !suspects.isEmpty() ? blocked.getId() : -1;
        for (int i = 0; i < LONGEST_CHAIN && next > 0; i++) {
            ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(next);
            next = info == null ? -1 : info.getLockOwnerId();
            for (Thread suspect : suspects) {
                if (suspect.getId() == next) {
                    return Optional.of(suspect);
                }
            }
        }
        return Optional.empty();
    }
}
