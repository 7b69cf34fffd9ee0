package dev.lamella.stress.threads;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** A mod that, once armed, sticks in one callback until it is woken, whatever interrupts it. */
final class StuckMod implements ModEntry {
    enum Place {
        LOAD,
        ENABLE,
        READY,
        CHECK_DISABLE,
        DISABLE,
        UNLOAD
    }

    final CompletableFuture<Void> stuck = new CompletableFuture<>();
    /** Completed with what the callback does when it wakes. */
    final CompletableFuture<Consumer<ModContext>> waking = new CompletableFuture<>();

    private final AtomicReference<Place> armed = new AtomicReference<>();

    void stickOnceIn(Place place) {
        armed.set(place);
    }

    private void pass(Place place, ModContext mod) {
        if (armed.compareAndSet(place, null)) {
            stuck.complete(null);
            waking.join().accept(mod);
        }
    }

    @Override
    public void onLoad(ModContext mod) {
        pass(Place.LOAD, mod);
    }

    @Override
    public void onEnable(ModContext mod) {
        pass(Place.ENABLE, mod);
    }

    @Override
    public void onReady(ModContext mod) {
        pass(Place.READY, mod);
    }

    @Override
    public void checkDisable(ModContext mod) {
        pass(Place.CHECK_DISABLE, mod);
    }

    @Override
    public void onDisable(ModContext mod) {
        pass(Place.DISABLE, mod);
    }

    @Override
    public void onUnload(ModContext mod) {
        pass(Place.UNLOAD, mod);
    }
}
