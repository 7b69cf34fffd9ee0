package dev.lamella.stress.threads;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.Registration;
import dev.lamella.api.Services;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** One load of a mod that uses every way in, and notes any of its code that runs while it is not enabled. */
final class BusyMod implements ModEntry {
    /** The event that all listen to. */
    record Ping() {}

    /** An event that makes one mod's listener wait for that mod's own reload. */
    record ReloadYourself(String mod) {}

    /** The service that all provide and watch. */
    record Offer(BusyMod by) {}

    /** What all loads count together. */
    static final class Tally {
        final Set<String> violations = new ConcurrentSkipListSet<>();
        final Set<String> waysUsed = ConcurrentHashMap.newKeySet();
        final AtomicInteger offersHeld = new AtomicInteger();
        final AtomicInteger callbacksRunning = new AtomicInteger();
    }

    private final Tally tally;
    private final String name;
    private final AtomicInteger running = new AtomicInteger();
    private volatile boolean enabled;

    BusyMod(String name, Tally tally) {
        this.name = name;
        this.tally = tally;
    }

    @Override
    public void onLoad(ModContext mod) {
        callback(() -> register(mod, name + "-lasting"));
    }

    @Override
    public void onEnable(ModContext mod) {
        enabled = true;
        callback(() -> register(mod, name));
        mod.events().on(ReloadYourself.class, event -> {
            if (event.mod().equals(name)) {
                mod.mods().reload(name).join();
            }
        });
        mod.commands()
                .register(
                        name + "-reload",
                        "Reloads its own mod",
                        args -> mod.mods().reload(name).join().toString());
    }

    private void register(ModContext mod, String command) {
        mod.events().on(Ping.class, ping -> work("listener"));
        mod.scheduler().every(Duration.ofMillis(1), () -> work("repeating task"));
        mod.scheduler().after(Duration.ZERO, () -> work("delayed task"));
        mod.commands().register(command, "Works a little", args -> {
            work("command");
            try {
                mod.scheduler().executor().execute(() -> work("executed task"));
            } catch (RejectedExecutionException expected) {
                return "stopping";
            }
            return "done";
        });
        mod.services().provide(Offer.class, new Offer(this));
        watch(mod.services(), tally);
    }

    /** Watches the offers, each of which must come once and then go once, before its provider's {@code onDisable}. */
    static Registration watch(Services services, Tally tally) {
        Set<Offer> held = Collections.newSetFromMap(new IdentityHashMap<>());
        return services.watch(
                Offer.class,
                offer -> {
                    tally.offersHeld.incrementAndGet();
                    if (!held.add(offer) || !offer.by().enabled) {
                        tally.violations.add("a watch was given a service twice, or of a disabled mod");
                    }
                },
                offer -> {
                    tally.offersHeld.decrementAndGet();
                    if (!held.remove(offer) || !offer.by().enabled) {
                        tally.violations.add(
                                "a watch lost a service that it lacked, or after its provider's onDisable");
                    }
                });
    }

    @Override
    public void onDisable(ModContext mod) {
        enabled = false;
        callback(() -> {
            if (running.get() > 0) {
                tally.violations.add("onDisable was called while the mod's code ran");
            }
        });
    }

    private void callback(Runnable body) {
        if (tally.callbacksRunning.incrementAndGet() > 1) {
            tally.violations.add("two callbacks ran at once");
        }
        body.run();
        tally.callbacksRunning.decrementAndGet();
    }

    private void work(String way) {
        running.incrementAndGet();
        boolean before = enabled;
        // Gives a disable the chance to overtake.
        LockSupport.parkNanos(50_000);
        if (!before || !enabled) {
            tally.violations.add("a " + way + " ran in a disabled mod");
        }
        running.decrementAndGet();
        tally.waysUsed.add(way);
    }
}
