package dev.lamella.core.operator.watch;

import dev.lamella.core.lifecycle.Kernel;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Looks at the root a few times a second, and hands on each entry that has changed and then kept still. Unlike a
 * {@link WatchService} this works through links and on network and container mounts, and needs no watch for each folder.
 */
public final class Watcher implements Runnable, AutoCloseable {
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long STILL_FOR_NANOS = TimeUnit.MILLISECONDS.toNanos(900);
    /** In a large home the pause grows, so that looking takes at most about a twentieth of a core. */
    private static final int PAUSE_TO_LOOK = 20;

    private final Kernel kernel;
    private final FileStamps stamps;
    private final ChangeApplier applier;
    private final Map<Path, Sighting> unsettled = new HashMap<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    private record Sighting(FileStamps.Stamp stamp, long since) {}

    private Watcher(Kernel kernel) {
        this.kernel = kernel;
        this.stamps = kernel.site().stamps();
        this.applier = new ChangeApplier(kernel);
    }

    /** Watches until the runtime shuts down. It begins as an operation, and so not at all once a shutdown has. */
    public static void start(Kernel kernel) {
        kernel.submit(() -> {
                    kernel.site()
                            .threads()
                            .factory("watcher")
                            .newThread(kernel.ownScope().own(new Watcher(kernel)))
                            .start();
                    return "";
                })
                .join();
    }

    @Override
    public void run() {
        try {
            for (long pause = SHORTEST_PAUSE_NANOS; !closed.await(pause, TimeUnit.NANOSECONDS); ) {
                long start = System.nanoTime();
                Map<Path, FileStamps.Stamp> settled = look(start);
                pause = Math.max(SHORTEST_PAUSE_NANOS, (System.nanoTime() - start) * PAUSE_TO_LOOK);
                if (!settled.isEmpty()) {
                    // The queue has logged any fault, and the next change deserves a try all the same.
                    kernel.submit(() -> applier.follow(settled))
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
            locations.addAll(FileTrees.list(kernel.site().home().root()));
        } catch (IOException e) {
            return Map.of();
        }
        unsettled.keySet().retainAll(locations);
        Map<Path, FileStamps.Stamp> settled = new TreeMap<>();
        for (Path location : locations) {
            FileStamps.Stamp stamp = stamps.of(location);
            Sighting last = unsettled.remove(location);
            if (stamp.equals(stamps.taken(location))) {
                continue;
            }
            Sighting sighting = last != null && last.stamp().equals(stamp) ? last : new Sighting(stamp, now);
            unsettled.put(location, sighting);
            if (now - sighting.since() >= STILL_FOR_NANOS) {
                settled.put(location, stamp);
            }
        }
        return settled;
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
