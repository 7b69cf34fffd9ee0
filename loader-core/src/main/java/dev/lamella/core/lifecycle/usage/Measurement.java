package dev.lamella.core.lifecycle.usage;

import com.sun.management.ThreadMXBean;
import dev.lamella.api.ModUsage;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallObserver;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.unload.LiveThreads;
import dev.lamella.core.lifecycle.usage.CallFinder.ObservedCall;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One period of watching. What a thread uses is charged to the mod that it works for: by the thread itself as a call enters or
 * leaves a mod, and between calls by the watching thread, which samples the threads that are busy.
 */
final class Measurement implements CallObserver {
    /** Reading the counters takes a microsecond, so it is done at most this often. The call that runs then is charged for the interval. */
    private static final long CHARGE_EVERY_NANOS = TimeUnit.MICROSECONDS.toNanos(20);

    private static final long SAMPLE_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** A sample pauses the JVM, so the next sample waits for this multiple of the sample's duration. */
    private static final int REST_FACTOR = 20;

    /** A thread that waits for a socket is runnable too, and one that has used less than this is not worth a sample. */
    private static final long BUSY_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    private final ThreadMXBean counters = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Thread watcher = Thread.currentThread();
    private final Map<Thread, ThreadAccount> accounts = new ConcurrentHashMap<>();
    private final Map<String, ModTotals> totals = new ConcurrentHashMap<>();
    private final CallTracker tracker;
    private final CallFinder finder;
    private final ThreadOwners owners;
    private final long start;
    private final CallTimes times;

    /** {@code olderCalls} has, for calls that may still be going, when they were first seen. */
    Measurement(CallTracker tracker, CallFinder finder, ThreadOwners owners, Map<ObservedCall, Long> olderCalls) {
        this.tracker = tracker;
        this.finder = finder;
        this.owners = owners;
        Map<Thread, ObservedCall> inCalls = outermost(finder.all());
        for (Thread thread : LiveThreads.all()) {
            var account = new ThreadAccount(counters, thread, ownerOutsideCalls(thread, inCalls), System.nanoTime());
            account.chargeTo(null);
            accounts.put(thread, account);
        }
        start = System.nanoTime();
        times = new CallTimes(finder, this::totalsOf, start, olderCalls);
    }

    /** Measures, and then returns a row for each of the mods that are loaded. */
    List<ModUsage> run(long nanos, Supplier<List<LoadedMod>> loaded) {
        tracker.addObserver(this);
        try {
            for (long rest = 0; !watcher.isInterrupted() && System.nanoTime() - start < nanos; ) {
                // A fixed interval would sample a game's tick at the same point each time.
                long pause = Math.max(SAMPLE_EVERY_NANOS, rest);
                pause = pause / 2 + ThreadLocalRandom.current().nextLong(pause);
                LockSupport.parkNanos(Math.min(pause, nanos - (System.nanoTime() - start)));
                long before = counters.getCurrentThreadCpuTime();
                sample();
                rest = REST_FACTOR * (counters.getCurrentThreadCpuTime() - before);
            }
            return finish(loaded.get());
        } finally {
            tracker.removeObserver(this);
        }
    }

    @Override
    public void beforeMove(ActiveCall call) {
        long now = System.nanoTime();
        times.beforeMove(call, now);
        Thread thread = Thread.currentThread();
        ThreadAccount account = accountOf(thread);
        account.noteMove();
        if (now - account.chargedAt > CHARGE_EVERY_NANOS) {
            String current = owners.of(thread.getContextClassLoader());
            boolean inCall = call.nearestScope() != null;
            if (!inCall && (!account.sampled || (current != null && account.owner != null))) {
                account.owner = current;
            }
            account.creator = owners.of(call.ownLoader());
            account.chargeTo(totalsOrNone(inCall ? current : account.owner));
            account.chargedAt = System.nanoTime();
        }
    }

    /** A thread that enters or leaves a call meanwhile is left to charge its own time, since its loader may be that call's. */
    private void sample() {
        record Busy(
                ThreadAccount account, int moves, @Nullable ClassLoader loader) {}
        accounts.keySet().removeIf(thread -> !thread.isAlive());
        List<Busy> busy = new ArrayList<>();
        for (Thread thread : LiveThreads.all()) {
            if (thread != watcher && thread.getState() == Thread.State.RUNNABLE) {
                ThreadAccount account = accountOf(thread);
                int moves = account.moves();
                if (account.unchargedNanos() > BUSY_NANOS) {
                    busy.add(new Busy(account, moves, thread.getContextClassLoader()));
                }
            }
        }
        List<ObservedCall> calls = callsOfOthers();
        times.noteRunning(calls);
        for (ObservedCall call : calls) {
            busy.removeIf(each -> call.isAnnounced() && each.account() == accounts.get(call.thread()));
        }
        if (busy.isEmpty()) {
            return;
        }
        ThreadInfo[] stacks = counters.getThreadInfo(
                busy.stream().mapToLong(each -> each.account().id()).toArray(), Integer.MAX_VALUE);
        for (int i = 0; i < stacks.length; i++) {
            ThreadAccount account = busy.get(i).account();
            if (stacks[i] != null
                    && stacks[i].getThreadState() == Thread.State.RUNNABLE
                    && account.moves() == busy.get(i).moves()) {
                account.owner = owners.of(busy.get(i).loader(), stacks[i].getStackTrace());
                account.sampled = true;
                account.chargeTo(totalsOrNone(account.owner));
            }
        }
    }

    private List<ModUsage> finish(List<LoadedMod> mods) {
        List<ObservedCall> calls = callsOfOthers();
        times.noteRunning(calls);
        Map<Thread, ObservedCall> inCalls = outermost(calls);
        Map<String, Integer> threads = new HashMap<>();
        for (Thread thread : LiveThreads.all()) {
            ThreadAccount account = accountOf(thread);
            String mod = inCalls.containsKey(thread) ? owners.of(thread.getContextClassLoader()) : account.owner;
            account.chargeTo(thread == watcher ? null : totalsOrNone(mod));
            String creator = account.creator;
            // A sample that finds no mod shows a thread of the host's that has only inherited a mod's loader.
            if (creator != null && thread != watcher && (account.owner != null || !account.sampled)) {
                threads.merge(creator, 1, Integer::sum);
            }
        }
        Map<Scope, Integer> inside = new HashMap<>();
        calls.forEach(call -> inside.merge(call.scope(), 1, Integer::sum));
        double elapsed = (double) (System.nanoTime() - start);
        return mods.stream()
                .map(mod -> {
                    ModTotals totals = totalsOf(mod.name());
                    return new ModUsage(
                            mod.name(),
                            tenths(100 * totals.cpuNanos.doubleValue() / elapsed),
                            Math.round(1e9 * totals.allocatedBytes.doubleValue() / elapsed),
                            threads.getOrDefault(mod.name(), 0),
                            mod.linked().layer().loader().classCount(),
                            inside.getOrDefault(mod.scope(), 0),
                            mod.scope().errors().count(),
                            Math.round((double) totals.slowestNanos() / 1e3) / 1e3,
                            totals.slowestPlace());
                })
                .sorted(Comparator.comparingDouble(ModUsage::cpuPercent)
                        .thenComparingDouble(ModUsage::slowestCallMillis)
                        .thenComparingLong(ModUsage::allocatedBytesPerSecond)
                        .reversed())
                .toList();
    }

    private static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }

    private List<ObservedCall> callsOfOthers() {
        return finder.all().stream().filter(call -> call.thread() != watcher).toList();
    }

    private static Map<Thread, ObservedCall> outermost(List<ObservedCall> calls) {
        Map<Thread, ObservedCall> byThread = new HashMap<>();
        calls.forEach(call -> byThread.putIfAbsent(call.thread(), call));
        return byThread;
    }

    private @Nullable String ownerOutsideCalls(Thread thread, Map<Thread, ObservedCall> inCalls) {
        ObservedCall call = inCalls.get(thread);
        return owners.of(call != null ? call.call().outerLoader() : thread.getContextClassLoader());
    }

    /** Returns a thread's account. A thread that has no account yet was started after the measurement began. */
    private ThreadAccount accountOf(Thread thread) {
        ThreadAccount account = accounts.get(thread);
        return account != null
                ? account
                : accounts.computeIfAbsent(
                        thread,
                        unused ->
                                new ThreadAccount(counters, thread, owners.of(thread.getContextClassLoader()), start));
    }

    private ModTotals totalsOf(String mod) {
        ModTotals known = totals.get(mod);
        return known != null ? known : totals.computeIfAbsent(mod, unused -> new ModTotals());
    }

    private @Nullable ModTotals totalsOrNone(@Nullable String mod) {
        return mod == null ? null : totalsOf(mod);
    }
}
