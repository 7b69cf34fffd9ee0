package dev.lamella.stress.threads;

import dev.lamella.api.Cancellable;
import dev.lamella.api.Jobs;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.stress.Puppets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** One load of a mod that counts every kind of call, and adds the count to its kept state only in {@code onDisable}. */
final class CountingMod implements ModEntry, Counter {
    /** An event on which each mod signs. */
    record RollCall(List<String> present) {}

    /** A service whose result a timer completes. */
    public interface Later {
        CompletableFuture<String> count();
    }

    /** An event that one mod cancels. */
    static final class Forbidden extends Cancellable {
        final String by;

        Forbidden(String by) {
            this.by = by;
        }
    }

    /** Makes the next load of a mod fail as it loads, or else once it has registered everything. */
    record Failure(String mod, boolean inLoad) {}

    /** What the test and all loads share. */
    static final class Ledger {
        final Set<String> violations = new ConcurrentSkipListSet<>();
        /** By the class loader, since two versions may overlap. */
        final Map<ClassLoader, CountingMod> running = Collections.synchronizedMap(new WeakHashMap<>());
        /** Whether the mods count in kept state, which makes an overlapping update take over, or else here. */
        volatile boolean keepsState = true;
        /** Makes the next callbacks fail that can no longer stop an update. */
        volatile boolean failsLate;

        private final Map<String, AtomicLong> counted = new ConcurrentHashMap<>();
        final AtomicReference<Failure> nextFailure = new AtomicReference<>();
        final AtomicLong ticks = new AtomicLong();
        volatile boolean ticking = true;
        volatile boolean started;
        private final Map<String, AtomicLong> asked = new ConcurrentHashMap<>();

        /** The calls that the mod must have counted in the end. */
        AtomicLong askedOf(String mod) {
            return asked.computeIfAbsent(mod, unused -> new AtomicLong());
        }
    }

    private final String name;
    private final Ledger ledger;
    private final AtomicLong unsaved = new AtomicLong();
    private AtomicLong kept;
    private volatile boolean enabled;
    private volatile boolean stopping;
    private Thread thread;

    CountingMod(String name, Ledger ledger) {
        this.name = name;
        this.ledger = ledger;
    }

    @Override
    public void onLoad(ModContext mod) {
        kept = ledger.keepsState
                ? mod.keep("calls", new AtomicLong())
                : ledger.counted.computeIfAbsent(name, unused -> new AtomicLong());
        failIfAsked(true);
    }

    @Override
    public void onEnable(ModContext mod) {
        mod.services().provide(Counter.class, this);
        mod.events().on(RollCall.class, roll -> count(() -> roll.present().add(name)));
        mod.events().on(Forbidden.class, event -> {
            if (event.by.equals(name)) {
                count(event::cancel);
            }
        });
        mod.commands().register(name, "Counts once now, and once in a task", args -> {
            count(() -> mod.scheduler().executor().execute(() -> count(() -> {})));
            return "counted";
        });
        mod.scheduler().every(Duration.ofMillis(1), () -> tick(mod));
        Jobs<String> jobs =
                ledger.keepsState ? mod.scheduler().jobs("counts", String.class, job -> count(() -> {})) : null;
        ExecutorService pool = Puppets.ownPool(mod);
        mod.commands().register(name + "-job", "Counts in a job, or on its own pool", args -> {
            if (jobs != null && args.isEmpty()) {
                jobs.after(Duration.ofMillis(5), "count");
            } else {
                pool.execute(kept::incrementAndGet);
            }
            return "planned";
        });
        mod.services().provide(Later.class, () -> {
            var result = new CompletableFuture<String>();
            mod.scheduler().after(Duration.ofMillis(1), () -> count(() -> result.complete(name)));
            return result;
        });
        thread = Puppets.ownThread(mod, () -> lookUpUntilDisabled(mod));
        failIfAsked(false);
        thread.start();
        enabled = true;
        ledger.running.put(mod.classLoader(), this);
    }

    private void lookUpUntilDisabled(ModContext mod) {
        while (!stopping) {
            try {
                if (ledger.started && mod.services().all(Counter.class).size() != 3 && ledger.started) {
                    ledger.violations.add("a thread of " + name + " got a partial answer");
                }
            } catch (ServiceUnavailableException e) {
                if (e.getMessage().contains("interrupted")) {
                    return;
                }
            }
            LockSupport.parkNanos(500_000);
        }
    }

    /** Calls every mod, whether that is restarted with this one or not. */
    private void tick(ModContext mod) {
        if (!ledger.ticking) {
            return;
        }
        try {
            ledger.askedOf(name).incrementAndGet();
            count(() -> {});
            for (Counter other : mod.services().all(Counter.class)) {
                ledger.askedOf(other.mod()).incrementAndGet();
                other.count(() -> {});
            }
            ledger.ticks.incrementAndGet();
        } catch (RuntimeException e) {
            ledger.violations.add("a timed task of " + name + " failed: " + e);
        }
    }

    private void failIfAsked(boolean inLoad) {
        if (new Failure(name, inLoad).equals(ledger.nextFailure.get())) {
            ledger.nextFailure.set(null);
            kept.addAndGet(ledger.keepsState ? 1_000_000 : 0);
            throw new IllegalStateException("injected");
        }
    }

    @Override
    public void onDisable(ModContext mod) throws InterruptedException {
        stopping = true;
        thread.join();
        enabled = false;
        kept.addAndGet(unsaved.getAndSet(0));
        ledger.running.remove(mod.classLoader());
        failLateIfAsked();
    }

    @Override
    public void onReady(ModContext mod) {
        failLateIfAsked();
    }

    private void failLateIfAsked() {
        if (ledger.failsLate) {
            throw new IllegalStateException("injected");
        }
    }

    @Override
    public String mod() {
        return name;
    }

    @Override
    public void count(Runnable inside) {
        boolean before = enabled;
        // Gives a reload the chance to overtake.
        LockSupport.parkNanos(20_000);
        inside.run();
        unsaved.incrementAndGet();
        if (!before || !enabled) {
            ledger.violations.add("a call ran in " + name + " while that was disabled");
        }
    }

    @Override
    public long total() {
        return kept.get() + unsaved.get();
    }
}
