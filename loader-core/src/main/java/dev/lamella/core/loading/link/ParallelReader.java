package dev.lamella.core.loading.link;

import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;

/**
 * Reads the root on several cores at a start, and takes the snapshot of each mod that is likely to load. This is tuning:
 * without it, 1,000 mods start some 3% later. A parallel stream would take the host's common pool.
 */
public final class ParallelReader implements Runnable {
    private static final int ENTRIES_PER_THREAD = 4;
    private static final int MOST_HELPERS = 7;

    private final Queue<ModScan.Entry> unread;
    private final Linker linker;

    private ParallelReader(List<ModScan.Entry> entries, Linker linker) {
        this.unread = new ConcurrentLinkedQueue<>(entries);
        this.linker = linker;
    }

    /** Reads all the mods folders, and marks their files as seen for the watcher. */
    public static void readAll(ModScan scan, Linker linker, RuntimeThreads threads) throws Rejection {
        List<ModScan.Entry> entries = scan.addUnread();
        var reader = new ParallelReader(entries, linker);
        int spareCores = Math.min(Runtime.getRuntime().availableProcessors() - 1, MOST_HELPERS);
        List<FutureTask<?>> helpers = new ArrayList<>();
        while (helpers.size() < Math.min(spareCores, entries.size() / ENTRIES_PER_THREAD)) {
            helpers.add(new FutureTask<>(reader, true));
            threads.factory("reader").newThread(helpers.get(helpers.size() - 1)).start();
        }
        reader.run();
        for (FutureTask<?> helper : helpers) {
            RuntimeThreads.await(helper);
        }
    }

    @Override
    public void run() {
        for (ModScan.Entry entry; (entry = unread.poll()) != null; ) {
            entry.read();
            entry.acknowledge();
            Candidate candidate = entry.candidate();
            if (candidate != null && linker.isWantedAtStart(candidate.manifest())) {
                entry.snapshot();
            }
        }
    }
}
