package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Extender;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModState;
import dev.lamella.core.facility.event.EventBus;
import dev.lamella.core.facility.keep.KeptState;
import dev.lamella.core.lifecycle.callback.CallbackBatch;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.lifecycle.callback.Transition;
import dev.lamella.core.lifecycle.unload.JvmCleanup;
import dev.lamella.core.lifecycle.unload.LeakDetector;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Moves one mod from a state to the next. A start, a reload and a roll-back all go through here. Each step either
 * completes or leaves the mod as it found it.
 *
 * <p>At a start the {@link Transition}s are the steps of a {@link CallbackBatch}, whose rules
 * they must follow.
 */
public final class ModTransitions {
    private final ModRegistry registry;
    private final ModInitializer initializer;
    private final CallbackExecutor callbacks;
    private final ScopeTransitions scopes;
    private final CallDrains drains;
    private final OpenResources resources;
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
            CallDrains drains,
            OpenResources resources,
            ModManagerRegistry managers,
            EventBus events,
            JvmCleanup cleanup,
            LeakDetector leaks,
            List<Extender> hostExtenders) {
        this.registry = registry;
        this.initializer = initializer;
        this.callbacks = callbacks;
        this.scopes = scopes;
        this.drains = drains;
        this.resources = resources;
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

    OverlapRules overlapRules(List<LoadedMod> old, List<LoadedMod> fresh) {
        return new OverlapRules(old, fresh, registry, hostExtenders);
    }

    /** Runs a step's callback, and finishes the step. */
    public void take(Transition step) throws Rejection {
        step.finish(callbacks.runInBatch(step));
    }

    /** Begins to load a mod that inherits no state. */
    public Transition beginFirstLoad(LoadedMod mod) {
        mod.keptState().inherit(KeptState.Saved.NONE, false);
        return beginLoad(mod);
    }

    Transition beginLoad(LoadedMod mod) {
        long start = System.nanoTime();
        if (mod.scope.isStaged()) {
            mod.unannounced = new ArrayList<>();
            registry.stage(mod);
        } else if (!mod.begun) {
            makeCurrent(mod);
        }
        mod.begun = true;
        return new Transition(mod.scope, "onLoad") {
            @Override
            public void run() throws Exception {
                initializer.initialize(mod);
            }

            @Override
            public void finish(@Nullable Rejection failure) throws Rejection {
                if (failure != null) {
                    discard(mod);
                    throw failure;
                }
                if (!mod.scope.isStaged()) {
                    managers.register(mod.name(), mod.managers);
                }
                mod.loadNanos = System.nanoTime() - start;
                announce(mod, ModEvent.Step.LOADED);
            }
        };
    }

    private void makeCurrent(LoadedMod mod) {
        mod.scope.update().noteCurrent(mod.scope.gate());
        registry.add(mod);
    }

    /** Puts a staged load in the place of its old version, whether it is enabled by now or in the middle of a callback. */
    void unstage(LoadedMod mod) {
        makeCurrent(mod);
        managers.register(mod.name(), mod.managers);
        mod.scope.unstage();
        scopes.refresh(mod.scope);
    }

    /** Notifies the registrations of an old version that its callers have been switched to the new version. */
    void retire(LoadedMod mod) {
        scopes.retire(mod.scope);
    }

    void enable(LoadedMod mod) throws Rejection {
        take(beginEnable(mod));
    }

    public Transition beginEnable(LoadedMod mod) throws Rejection {
        long start = System.nanoTime();
        try {
            DependencyRules.requireDependencies(mod.linked, registry, Set.of());
        } catch (Rejection e) {
            throw noteFailedEnable(mod, e);
        }
        mod.scope.beginEnable();
        return new Transition(mod.scope, "onEnable") {
            @Override
            public void run() throws Exception {
                mod.entry().onEnable(mod.context);
            }

            @Override
            public void finish(@Nullable Rejection failure) throws Rejection {
                try {
                    if (failure != null) {
                        throw failure;
                    }
                    Frameworks.extend(mod, registry, hostExtenders, callbacks);
                } catch (Rejection e) {
                    stop(mod, failure == null);
                    throw noteFailedEnable(mod, e);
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
        };
    }

    private static Rejection noteFailedEnable(LoadedMod mod, Rejection failure) {
        mod.problem = failure.first();
        mod.enableFailed = true;
        return failure;
    }

    /** The mods that have been enabled and are yet to be made {@link #ready}, in order. */
    public Queue<LoadedMod> awaitingReady() {
        return awaitingReady;
    }

    void ready(LoadedMod mod) {
        try {
            take(beginReady(mod));
        } catch (Rejection e) {
            throw new IllegalStateException("A failure of onReady is only logged.", e);
        }
    }

    public Transition beginReady(LoadedMod mod) {
        Frameworks.catchUp(mod, callbacks);
        long before = mod.scope.registeredForCallers();
        return new Transition(mod.scope, "onReady") {
            @Override
            public void run() throws Exception {
                mod.entry().onReady(mod.context);
            }

            @Override
            public void finish(@Nullable Rejection failure) {
                if (failure != null) {
                    scopes.afterFailure(mod.scope);
                    CallbackExecutor.logLateRefusal(mod.scope, failure.first());
                }
                mod.registersWhenReady = mod.scope.registeredForCallers() > before;
                announce(mod, ModEvent.Step.READY);
            }
        };
    }

    /** Waits for the queued work of a mod that has just been disabled, if its state is about to be read. */
    void finishQueuedWork(LoadedMod mod) {
        if (mod.keptState().isUsed()) {
            drains.finishQueuedWork(mod);
        }
    }

    /** Rejects the operation if the state of a running mod could not be passed to its next version. */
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

    /**
     * Asks each mod, in reverse load order, whether it may be disabled. With {@code unloading}, also asks whether it
     * may be unloaded.
     */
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
        InternalErrors.runOrLog("disabling " + mod.name(), () -> drains.drain(mod.scope));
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
        resources.release(mod.scope);
        if (registry.remove(mod)) {
            managers.withdraw(mod.name());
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
        if (mod.unannounced != null) {
            mod.unannounced.add(step);
        } else {
            events.publishThrough(new ModEvent(mod.context, step), mod.scope, callbacks);
        }
    }

    /**
     * Announces the steps of a mod that was staged. As in any update, they come after the old version's steps, for the
     * sake of listeners that identify mods by name.
     */
    void announceStagedSteps(LoadedMod mod) {
        List<ModEvent.Step> steps = Objects.requireNonNull(mod.unannounced);
        mod.unannounced = null;
        steps.forEach(step -> announce(mod, step));
    }

    /**
     * Publishes an event. Each listener runs as a callback of its own mod, so that a listener that hangs does not
     * affect the others.
     */
    public void announce(Object event) {
        events.publishThrough(event, null, callbacks);
    }

    /**
     * Ends an operation: deletes the snapshots that no mod runs from, and drops the references to what has been
     * unloaded.
     */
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

    /** Whether a mod that has not been loaded before is to be enabled with its load. */
    public boolean enablesAtLoad(LinkedMod mod) {
        return managers.enablesAtLoad(mod.manifest());
    }
}
