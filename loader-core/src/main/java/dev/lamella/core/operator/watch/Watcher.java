package dev.lamella.core.operator.watch;

import dev.lamella.api.Outcome;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Scans the root a few times a second, and passes on each entry that has changed and then stopped changing. Unlike a
 * {@link WatchService} this works through links and on network and container mounts, and needs no watch for each
 * folder.
 */
public final class Watcher implements Runnable, AutoCloseable {
    private static final String REQUESTER = "the watcher";
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long STILL_FOR_NANOS = TimeUnit.MILLISECONDS.toNanos(900);
    /** How long an entry waits for others that are being copied with it. */
    private static final long WAIT_FOR_OTHERS_NANOS = 2 * STILL_FOR_NANOS;
    /** In a large home the pause grows, so that looking takes at most about a twentieth of a core. */
    private static final int PAUSE_PER_SCAN_TIME = 20;

    private final Home home;
    private final Operations operations;
    private final FileStamps stamps;
    private final RuntimeThreads threads;
    private final ChangeApplier applier;
    private final Map<Path, PendingChange> unsettled = new HashMap<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    private record PendingChange(FileStamps.Stamp stamp, long since) {}

    public Watcher(
            Home home,
            Operations operations,
            ModQueries mods,
            ModScanner scanner,
            FileStamps stamps,
            RuntimeThreads threads) {
        this.threads = threads;
        this.home = home;
        this.operations = operations;
        this.stamps = stamps;
        this.applier = new ChangeApplier(mods, scanner, stamps, threads::execute);
    }

    /**
     * Watches until the scope ends. It begins in its turn among the operations, and so never begins once a shutdown has
     * started.
     */
    public void start(Scope scope) {
        operations.await(REQUESTER, unused -> {
            applier.begin();
            threads.factory("watcher").newThread(scope.own(this)).start();
            return new Outcome(List.of(), List.of());
        });
    }

    @Override
    public void run() {
        try {
            for (long pause = SHORTEST_PAUSE_NANOS; !closed.await(pause, TimeUnit.NANOSECONDS); ) {
                long start = System.nanoTime();
                Map<Path, FileStamps.Stamp> settled = look(start);
                pause = Math.max(SHORTEST_PAUSE_NANOS, (System.nanoTime() - start) * PAUSE_PER_SCAN_TIME);
                if (!settled.isEmpty()) {
                    // The queue has logged any fault, and the next change deserves a try all the same.
                    operations
                            .submit(REQUESTER, mods -> applier.apply(settled, mods))
                            .handle((reply, fault) -> true)
                            .join();
                }
            }
        } catch (InterruptedException e) {
            Log.CORE.warn("The watcher was interrupted, and no longer follows the files.");
        }
    }

    private Map<Path, FileStamps.Stamp> look(long now) {
        Set<Path> locations = new HashSet<>(stamps.locations());
        try {
            locations.addAll(home.listRoots());
        } catch (BadInput e) {
            return Map.of();
        }
        unsettled.keySet().retainAll(locations);
        Map<Path, FileStamps.Stamp> settled = new TreeMap<>();
        for (Path location : locations) {
            FileStamps.Stamp stamp = stamps.of(location);
            PendingChange last = unsettled.remove(location);
            if (stamp.equals(stamps.acknowledged(location))) {
                continue;
            }
            PendingChange pending = last != null && last.stamp().equals(stamp) ? last : new PendingChange(stamp, now);
            unsettled.put(location, pending);
            if (now - pending.since() >= STILL_FOR_NANOS) {
                settled.put(location, stamp);
            }
        }
        boolean overdue = unsettled.values().stream().anyMatch(entry -> now - entry.since() >= WAIT_FOR_OTHERS_NANOS);
        return settled.size() == unsettled.size() || overdue ? settled : Map.of();
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
