package dev.lamella.core.lifecycle;

import dev.lamella.api.ModEvent;
import dev.lamella.api.ModState;
import dev.lamella.api.Problem;
import dev.lamella.core.lifecycle.leak.JdkRegistries;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.Site;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of one mod's life. Each either completes or leaves the mod as it found it. */
final class ModTransitions {
    private final Kernel kernel;
    private final Site site;
    private final ModRegistry registry;
    private final Callbacks callbacks;
    private final Scopes scopes;
    private final Set<LoadedMod> awaitingReady = new LinkedHashSet<>();
    /** The snapshots of the mods that this operation has unloaded, which a roll-back may still need. */
    private final List<Snapshot> retired = new ArrayList<>();

    ModTransitions(Kernel kernel, Callbacks callbacks, Scopes scopes) {
        this.kernel = kernel;
        this.site = kernel.site();
        this.registry = kernel.registry();
        this.callbacks = callbacks;
        this.scopes = scopes;
    }

    /** Makes a load of a mod, which must then be loaded or discarded. */
    LoadedMod create(LinkedMod linked, long rank) {
        var mod = new LoadedMod(linked, rank, kernel);
        linked.layer().loader().belongTo(mod.context);
        return mod;
    }

    /** Has the mod's manager prepare it ahead of its load. */
    void prepare(LoadedMod mod) throws Rejection {
        callbacks.require(mod.scope, "its manager's load", new ModInitializer(mod, kernel)::prepare);
    }

    void load(LoadedMod mod) throws Rejection {
        callbacks.run(loading(mod));
    }

    Callback loading(LoadedMod mod) {
        var initializer = new ModInitializer(mod, kernel);
        return new Callback(mod.scope, "onLoad") {
            private long start;

            @Override
            void before() {
                start = System.nanoTime();
                registry.add(mod);
            }

            @Override
            void call() throws Exception {
                initializer.run();
            }

            @Override
            void after(@Nullable Problem problem) throws Rejection {
                if (problem != null) {
                    discard(mod);
                    throw new Rejection(problem);
                }
                site.managers().register(mod.name(), initializer.managers());
                mod.loadNanos = System.nanoTime() - start;
                announce(mod, ModEvent.Step.LOADED);
            }
        };
    }

    void enable(LoadedMod mod) throws Rejection {
        callbacks.run(enabling(mod));
    }

    Callback enabling(LoadedMod mod) {
        return new Callback(mod.scope, "onEnable") {
            private long start;

            @Override
            void before() throws Rejection {
                start = System.nanoTime();
                try {
                    Protection.requireDependencies(mod.linked, registry, Set.of());
                } catch (Rejection e) {
                    mod.problem = e.first();
                    throw e;
                }
                mod.scope.beginEnable();
            }

            @Override
            void call() throws Exception {
                mod.entry().onEnable(mod.context);
            }

            @Override
            void after(@Nullable Problem problem) throws Rejection {
                try {
                    super.after(problem);
                    Frameworks.extend(mod, registry, callbacks);
                } catch (Rejection e) {
                    stop(mod, problem == null);
                    mod.problem = e.first();
                    throw e;
                }
                mod.problem = null;
                mod.state = ModState.ENABLED;
                scopes.open(mod.scope);
                mod.enableNanos = System.nanoTime() - start;
                awaitingReady.add(mod);
                announce(mod, ModEvent.Step.ENABLED);
            }
        };
    }

    /** Calls {@code onReady} of the mods that have been enabled since the last call. */
    void ready() {
        Queue<Callback> queue = new ArrayDeque<>();
        for (LoadedMod mod : awaitingReady) {
            queue.add(readying(mod));
        }
        awaitingReady.clear();
        callbacks.runAll(queue);
    }

    private Callback readying(LoadedMod mod) {
        return new Callback(mod.scope, "onReady") {
            @Override
            void before() {
                Frameworks.catchUp(mod, callbacks);
            }

            @Override
            void call() throws Exception {
                mod.entry().onReady(mod.context);
            }

            @Override
            void after(@Nullable Problem problem) {
                if (problem != null) {
                    scopes.closeFromLastCallback(mod.scope);
                    Callbacks.tooLate(mod.scope, problem);
                }
                announce(mod, ModEvent.Step.READY);
            }
        };
    }

    /** Asks each mod whether it may be disabled, and with {@code unloading} unloaded, the last in load order first. */
    void askLeave(List<LoadedMod> mods, boolean unloading) throws Rejection {
        for (int i = mods.size() - 1; i >= 0; i--) {
            LoadedMod mod = mods.get(i);
            if (mod.isEnabled() && !mod.ignores("checkDisable")) {
                scopes.runSelfContained(
                        mod.scope, "checkDisable", () -> mod.entry().checkDisable(mod.context));
            }
            if (unloading && !mod.ignores("checkUnload")) {
                scopes.runSelfContained(
                        mod.scope, "checkUnload", () -> mod.entry().checkUnload(mod.context));
            }
        }
    }

    void disable(LoadedMod mod) {
        awaitingReady.remove(mod);
        stop(mod, true);
        announce(mod, ModEvent.Step.DISABLED);
    }

    private void stop(LoadedMod mod, boolean callOnDisable) {
        mod.scope.shut();
        mod.state = ModState.DISABLED;
        mod.extendedBy.clear();
        Faults.survive("disabling " + mod.name(), () -> scopes.drain(mod.scope));
        if (callOnDisable && !mod.ignores("onDisable")) {
            callbacks.attempt(mod.scope, "onDisable", () -> mod.entry().onDisable(mod.context));
        }
        scopes.endEnable(mod.scope);
    }

    void unload(LoadedMod mod) {
        if (!mod.ignores("onUnload")) {
            callbacks.attempt(mod.scope, "onUnload", () -> mod.entry().onUnload(mod.context));
        }
        discard(mod);
        announce(mod, ModEvent.Step.UNLOADED);
    }

    /** Releases all that a load has, whether or not it got as far as {@code onLoad}. */
    void discard(LoadedMod mod) {
        ModClassLoader loader = mod.linked.layer().loader();
        scopes.end(mod.scope);
        Faults.survive("unloading " + mod.name(), () -> sweep(mod, loader));
        if (registry.get(mod.name()) == mod) {
            site.managers().withdraw(mod.name());
            registry.remove(mod);
        }
        mod.context.letGo();
        mod.scope.forgetLoader();
        retired.add(mod.linked.snapshot());
        Faults.survive("unloading " + mod.name(), () -> {
            loader.resources().delete();
            kernel.leaks().departed(loader, mod.scope);
        });
    }

    private void sweep(LoadedMod mod, ModClassLoader loader) {
        for (JdkRegistries.Registry registry : JdkRegistries.usedBy(loader, site.shared())) {
            callbacks.attempt(
                    mod.scope,
                    "clearing " + registry.name(),
                    () -> registry.sweep().of(loader));
        }
        JdkRegistries.clearCaches(loader);
    }

    private void announce(LoadedMod mod, ModEvent.Step step) {
        announce(new ModEvent(mod.context, step));
    }

    /** Publishes an event with each listener as a callback of its own mod, so that one that hangs costs no other. */
    void announce(Object event) {
        if (kernel.facilities().isHeard(event.getClass())) {
            String what = "a listener of " + event.getClass().getSimpleName();
            kernel.facilities()
                    .events()
                    .publishThrough(event, (scope, call) -> callbacks.attempt(scope, what, call::run));
        }
    }

    /** Ends an operation: deletes the snapshots that no mod runs from, and lets go of what has been unloaded. */
    void settle() {
        callbacks.retire();
        for (Snapshot snapshot : retired) {
            LinkedMod current = registry.linked().get(snapshot.name());
            if (current == null || !current.runsFrom(snapshot.candidate())) {
                snapshot.delete();
            }
        }
        if (!retired.isEmpty()) {
            retired.clear();
            kernel.leaks().settle();
        }
    }
}
