package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Extender;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModState;
import dev.lamella.core.facility.event.EventBus;
import dev.lamella.core.facility.jvm.OwnPools;
import dev.lamella.core.facility.keep.KeptState;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.lifecycle.callback.CallbackBatch;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.lifecycle.unload.JvmCleanup;
import dev.lamella.core.lifecycle.unload.LeakDetector;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.text.Rejection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Moves one mod from a state to the next. A start, a reload and a roll-back all go through here. Each step either
 * completes or leaves the mod as it found it.
 *
 * <p>At a start {@link #load}, {@link #enable} and {@link #ready} are the steps of a {@link CallbackBatch}, whose rules
 * they must follow.
 */
public final class ModTransitions {
    /** For how long an update waits for a mod's own pools while none of their tasks finishes. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final ModRegistry registry;
    private final ModInitializer initializer;
    private final CallbackExecutor callbacks;
    private final ScopeTransitions scopes;
    private final ModManagerRegistry managers;
    private final EventBus events;
    private final JvmCleanup cleanup;
    private final LeakDetector leaks;
    private final List<Extender> hostExtenders;
    private final Queue<LoadedMod> awaitingReady = new ArrayDeque<>();
    /** The snapshots of the mods that this operation has unloaded, which a roll-back may still need. */
    private final List<Snapshot> retired = new ArrayList<>();

    public ModTransitions(
            ModRegistry registry,
            ModInitializer initializer,
            CallbackExecutor callbacks,
            ScopeTransitions scopes,
            ModManagerRegistry managers,
            EventBus events,
            JvmCleanup cleanup,
            LeakDetector leaks,
            List<Extender> hostExtenders) {
        this.registry = registry;
        this.initializer = initializer;
        this.callbacks = callbacks;
        this.scopes = scopes;
        this.managers = managers;
        this.events = events;
        this.cleanup = cleanup;
        this.leaks = leaks;
        this.hostExtenders = hostExtenders;
    }

    /** Makes a load of a mod, which must then be loaded or discarded. {@code rank} is its place in the load order. */
    public LoadedMod create(LinkedMod linked, long rank) {
        LoadedMod mod = initializer.create(linked, rank);
        LoadedMod replaced = registry.get(mod.name());
        mod.enableFailed = replaced != null && replaced.enableFailed;
        return mod;
    }

    /** Has the mod's manager prepare it ahead of its load. */
    public void prepare(LoadedMod mod) throws Rejection {
        callbacks.runOrFail(mod.scope, "its manager's load", () -> initializer.prepare(mod));
    }

    /** Loads a mod that inherits no state. */
    public void load(LoadedMod mod) throws Rejection {
        load(mod, KeptState.Saved.NONE, false);
    }

    void load(LoadedMod mod, KeptState.Saved saved, boolean rollingBack) throws Rejection {
        long start = System.nanoTime();
        mod.keptState().inherit(saved, rollingBack);
        mod.scope.hold().cover(mod.scope.gate());
        registry.add(mod);
        try {
            callbacks.runInBatch(mod.scope, "onLoad", () -> initializer.initialize(mod));
        } catch (Rejection e) {
            discard(mod);
            throw e;
        }
        managers.register(mod.name(), mod.managers);
        mod.loadNanos = System.nanoTime() - start;
        announce(mod, ModEvent.Step.LOADED);
    }

    public void enable(LoadedMod mod) throws Rejection {
        long start = System.nanoTime();
        try {
            DependencyRules.requireDependencies(mod.linked, registry, Set.of());
            callOnEnable(mod);
        } catch (Rejection e) {
            mod.problem = e.first();
            mod.enableFailed = true;
            throw e;
        }
        mod.problem = null;
        mod.enableFailed = false;
        mod.state = ModState.ENABLED;
        mod.scope.finishEnable();
        scopes.refresh(mod.scope);
        mod.enableNanos = System.nanoTime() - start;
        awaitingReady.add(mod);
        announce(mod, ModEvent.Step.ENABLED);
    }

    private void callOnEnable(LoadedMod mod) throws Rejection {
        boolean returned = false;
        mod.scope.beginEnable();
        try {
            callbacks.runInBatch(mod.scope, "onEnable", () -> mod.entry().onEnable(mod.context));
            returned = true;
            Frameworks.extend(mod, registry, hostExtenders, callbacks);
        } catch (Rejection e) {
            stop(mod, returned);
            throw e;
        }
    }

    /** The mods that have been enabled and are yet to be made {@link #ready}, in order. */
    public Queue<LoadedMod> awaitingReady() {
        return awaitingReady;
    }

    public void ready(LoadedMod mod) {
        Frameworks.catchUp(mod, callbacks);
        try {
            callbacks.runInBatch(mod.scope, "onReady", () -> mod.entry().onReady(mod.context));
        } catch (Rejection e) {
            scopes.afterFailure(mod.scope);
            CallbackExecutor.logLateRefusal(mod.scope, e.first());
        }
        announce(mod, ModEvent.Step.READY);
    }

    /** Holds new calls into the mods, and returns once those inside have ended. The hold must then be ended. */
    Hold hold(List<LoadedMod> mods) {
        // The backlog is worked off while callers are still served, and then what the last calls have added.
        mods.forEach(mod -> awaitOwnPools(mod, PATIENCE, false));
        Hold hold = scopes.hold(mods.stream().map(LoadedMod::scope).toList());
        mods.forEach(mod -> InternalErrors.runOrLog(
                "updating " + mod.name(), () -> awaitOwnPools(mod, PATIENCE.dividedBy(20), false)));
        return hold;
    }

    /** For a mod that has just been disabled, and whose state is to be read. */
    void finishQueuedWork(LoadedMod mod) {
        if (mod.keptState().isUsed()) {
            awaitOwnPools(mod, PATIENCE, true);
        }
    }

    private void awaitOwnPools(LoadedMod mod, Duration patience, boolean last) {
        OwnPools.of(mod.effects).ifPresent(pools -> scopes.awaitOwnPools(mod.scope, pools, patience, last));
    }

    /** Refuses a running mod whose state could not travel. */
    void tryReadingState(LoadedMod mod) throws Rejection {
        if (mod.keptState().isUsed()) {
            callbacks.runOrFail(mod.scope, "handing over its state", mod.keptState()::tryReading);
        }
    }

    /** Reads the state of a mod that has been disabled. */
    KeptState.Saved readState(LoadedMod mod, boolean whole) throws Rejection {
        var saved = new AtomicReference<>(KeptState.Saved.NONE);
        if (mod.keptState().isUsed()) {
            callbacks.runOrFail(
                    mod.scope,
                    "handing over its state",
                    () -> saved.set(mod.keptState().save(whole)));
        }
        return Objects.requireNonNull(saved.get());
    }

    /** Asks each mod whether it may be disabled, and with {@code unloading} unloaded, the last in load order first. */
    public void askToStop(List<LoadedMod> mods, boolean unloading) throws Rejection {
        for (int i = mods.size() - 1; i >= 0; i--) {
            LoadedMod mod = mods.get(i);
            try {
                if (mod.isEnabled()) {
                    callbacks.runOrFail(
                            mod.scope, "checkDisable", () -> mod.entry().checkDisable(mod.context));
                }
                if (unloading) {
                    callbacks.runOrFail(
                            mod.scope, "checkUnload", () -> mod.entry().checkUnload(mod.context));
                }
            } catch (Rejection e) {
                scopes.afterFailure(mod.scope);
                throw e;
            }
        }
    }

    public void disable(LoadedMod mod) {
        awaitingReady.remove(mod);
        stop(mod, true);
        announce(mod, ModEvent.Step.DISABLED);
    }

    private void stop(LoadedMod mod, boolean callOnDisable) {
        mod.scope.beginDisable();
        mod.state = ModState.DISABLED;
        mod.extendedBy.clear();
        scopes.refresh(mod.scope);
        InternalErrors.runOrLog("disabling " + mod.name(), () -> scopes.drain(mod.scope));
        if (callOnDisable) {
            callbacks.runOrLog(mod.scope, "onDisable", () -> mod.entry().onDisable(mod.context));
        }
        scopes.close(mod.scope, mod.scope.finishDisable());
    }

    public void unload(LoadedMod mod) {
        callbacks.runOrLog(mod.scope, "onUnload", () -> mod.entry().onUnload(mod.context));
        discard(mod);
        announce(mod, ModEvent.Step.UNLOADED);
    }

    /** Releases all that a load has, whether or not it got as far as {@code onLoad}. */
    public void discard(LoadedMod mod) {
        ModClassLoader loader = mod.linked.layer().loader();
        scopes.end(mod.scope);
        InternalErrors.runOrLog("unloading " + mod.name(), () -> cleanup.undo(mod.effects));
        if (registry.get(mod.name()) == mod) {
            managers.withdraw(mod.name());
            registry.remove(mod);
        }
        mod.context.release();
        mod.scope.gate().forgetLoader();
        retired.add(mod.linked.snapshot());
        InternalErrors.runOrLog("unloading " + mod.name(), () -> {
            loader.resources().delete();
            leaks.unloaded(loader);
        });
    }

    private void announce(LoadedMod mod, ModEvent.Step step) {
        announce(new ModEvent(mod.context, step));
    }

    /** Publishes an event with each listener as a callback of its own mod, so that one that hangs costs no other. */
    public void announce(Object event) {
        events.publishThrough(event, callbacks);
    }

    /** Ends an operation: deletes the snapshots that no mod runs from, and lets go of what has been unloaded. */
    public void endOperation() {
        callbacks.retire();
        for (Snapshot snapshot : retired) {
            LinkedMod current = registry.linked().get(snapshot.name());
            if (current == null || !current.runsFrom(snapshot.candidate())) {
                snapshot.delete();
            }
        }
        if (!retired.isEmpty()) {
            retired.clear();
            cleanup.releaseLastUsed();
        }
    }
}
