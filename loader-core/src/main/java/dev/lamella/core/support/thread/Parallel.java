package dev.lamella.core.support.thread;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Shares work out among the cores. A parallel stream would take the host's common pool, and costs more to warm up. */
public final class Parallel<T> implements Runnable {
    private static final int ITEMS_A_THREAD = 4;
    private static final int MOST_HELPERS = 7;

    private final List<T> items;
    private final Consumer<T> work;
    private final AtomicInteger next = new AtomicInteger();

    private Parallel(List<T> items, Consumer<T> work) {
        this.items = items;
        this.work = work;
    }

    public static <T> void forEach(List<T> items, RuntimeThreads threads, Consumer<T> work) {
        var parallel = new Parallel<>(items, work);
        int spareCores = Runtime.getRuntime().availableProcessors() - 1;
        List<FutureTask<?>> helpers = new ArrayList<>();
        while (helpers.size() < Math.min(Math.min(spareCores, MOST_HELPERS), items.size() / ITEMS_A_THREAD)) {
            helpers.add(new FutureTask<>(parallel, true));
            threads.factory("reader").newThread(helpers.get(helpers.size() - 1)).start();
        }
        parallel.run();
        for (FutureTask<?> helper : helpers) {
            RuntimeThreads.await(helper);
        }
    }

    @Override
    public void run() {
        for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
            work.accept(items.get(i));
        }
    }
}
