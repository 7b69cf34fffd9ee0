package dev.lamella.core.lifecycle;

import dev.lamella.api.Extender;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModState;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.jar.JarModule;
import dev.lamella.core.layer.ModClassLoader;
import dev.lamella.core.layer.ModLayer;
import dev.lamella.core.layer.Snapshot;
import dev.lamella.core.leak.JdbcDrivers;
import dev.lamella.core.leak.JdkRegistries;
import dev.lamella.core.link.Linked;
import dev.lamella.core.link.Site;
import dev.lamella.core.manager.ModManagerRegistry;
import dev.lamella.core.scope.Failures;
import dev.lamella.core.scope.Scope;
import dev.lamella.core.scope.WayIn;
import dev.lamella.core.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The steps of one mod's life. Each either completes or leaves the mod as it found it; none looks at protection. */
final class Steps {
    private final Kernel kernel;
    private final Site site;
    private final Roster roster;
    private final Callbacks callbacks;
    private final Facilities facilities;
    private final Set<LoadedMod> awaitingReady = new LinkedHashSet<>();
    /** The snapshots of the mods that this operation has unloaded, which a roll-back may still need. */
    private final List<Snapshot> retired = new ArrayList<>();

    Steps(Kernel kernel, Callbacks callbacks) {
        this.kernel = kernel;
        this.site = kernel.site();
        this.roster = kernel.roster();
        this.facilities = kernel.facilities();
        this.callbacks = callbacks;
    }

    /** Makes a load of a mod, which must then be loaded or discarded. */
    LoadedMod create(Linked linked, long rank) {
        var mod = new LoadedMod(linked, rank, kernel);
        linked.layer().loader().belongTo(mod.context);
        return mod;
    }

    /** Has the mod's manager prepare it ahead of its load. */
    void prepare(LoadedMod mod) throws Rejection {
        callbacks.require(mod.scope, "its manager's load", () -> mod.entry = askManager(mod));
    }

    private ModEntry askManager(LoadedMod mod) throws Exception {
        String manager = mod.linked.binding().manager();
        Linked provider = manager == null ? null : roster.linked().get(manager);
        return site.managers().entry(mod.context, mod.linked.layer(), provider == null ? null : provider.layer());
    }

    void load(LoadedMod mod) throws Rejection {
        long start = System.nanoTime();
        Map<String, ModManager> managers = new ConcurrentHashMap<>();
        roster.add(mod);
        try {
            callbacks.require(mod.scope, "onLoad", () -> {
                ModLayer layer = mod.linked.layer();
                List<String> drivers = layer.loader().extras().drivers();
                if (!drivers.isEmpty()) {
                    JdbcDrivers.register(layer.loader(), drivers, mod.scope);
                }
                declareServices(mod);
                managers.putAll(ModManagerRegistry.managersOf(layer));
                if (mod.entry == null) {
                    mod.entry = askManager(mod);
                }
                if (!facilities.visitors.current().isAbandoned()) {
                    mod.entry().onLoad(mod.context);
                }
            });
        } catch (Rejection e) {
            discard(mod);
            throw e;
        }
        site.managers().register(mod.name(), managers);
        mod.loadNanos = System.nanoTime() - start;
        announce(mod, ModEvent.Step.LOADED);
    }

    private void declareServices(LoadedMod mod) {
        ModLayer layer = mod.linked.layer();
        JarModule jar = layer.snapshot().entry();
        for (Map.Entry<String, List<String>> provides : jar == null
                ? Map.<String, List<String>>of().entrySet()
                : jar.providers().entrySet()) {
            String service = provides.getKey();
            Class<?> type = service.equals(ModEntry.class.getName()) || service.equals(ModManager.class.getName())
                    ? null
                    : layer.visibleClass(service);
            if (type != null) {
                for (String provider : provides.getValue()) {
                    facilities.services.declare(mod.scope, type, provider, () -> layer.instantiate(type, provider));
                }
            }
        }
    }

    void enable(LoadedMod mod) throws Rejection {
        long start = System.nanoTime();
        boolean entered = false;
        try {
            Protection.requireDependencies(mod.linked, roster, Set.of());
            mod.scope.beginEnable();
            try {
                callbacks.require(mod.scope, "onEnable", () -> mod.entry().onEnable(mod.context));
                entered = true;
                for (String name : mod.linked.binding().all()) {
                    extend(mod, roster.require(name));
                }
            } catch (Rejection e) {
                stop(mod, entered);
                throw e;
            }
        } catch (Rejection e) {
            mod.problem = e.first();
            throw e;
        }
        mod.problem = null;
        mod.state = ModState.ENABLED;
        refresh(mod.scope, mod.scope.open());
        mod.enableNanos = System.nanoTime() - start;
        awaitingReady.add(mod);
        announce(mod, ModEvent.Step.ENABLED);
    }

    private void extend(LoadedMod mod, LoadedMod framework) throws Rejection {
        if (framework.isEnabled() && !framework.extenders.isEmpty()) {
            mod.extendedBy.add(framework.name());
            for (Extender extender : framework.extenders) {
                mod.linked.layer().openTo(framework.linked.layer());
                callbacks.require(mod.scope, "the extender of " + framework.name(), () -> extender.extend(mod.context));
            }
        }
    }

    /**
     * A mod that only optionally depends on a framework may have been enabled while that was not. Nothing could undo
     * this, so it waits until the operation stands.
     */
    private void extendEarlierDependents(LoadedMod framework) {
        for (LoadedMod dependent : framework.extenders.isEmpty() ? List.<LoadedMod>of() : framework.dependents()) {
            try {
                if (dependent.isEnabled() && !dependent.extendedBy.contains(framework.name())) {
                    extend(dependent, framework);
                }
            } catch (Rejection e) {
                dependent
                        .scope
                        .logger()
                        .warn(
                                "{} It stays enabled, as it was before {}.",
                                e.first().message(),
                                framework.name());
            }
        }
    }

    /** Calls {@code onReady} of the mods that have been enabled since the last call. */
    void ready() {
        for (LoadedMod mod : List.copyOf(awaitingReady)) {
            if (!kernel.isClosing()) {
                extendEarlierDependents(mod);
                try {
                    selfContained(mod, "onReady", () -> mod.entry().onReady(mod.context));
                } catch (Rejection e) {
                    Callbacks.tooLate(mod.scope, e.first());
                }
                announce(mod, ModEvent.Step.READY);
            }
        }
        awaitingReady.clear();
    }

    /** Runs a callback whose failure stops nothing, and so must itself close what it came to own. */
    private void selfContained(LoadedMod mod, String what, Callbacks.Body body) throws Rejection {
        try {
            callbacks.require(mod.scope, what, body);
        } catch (Rejection e) {
            close(mod.scope, mod.scope.disownFromLastCallback());
            throw e;
        }
    }

    void disable(LoadedMod mod) {
        awaitingReady.remove(mod);
        stop(mod, true);
        announce(mod, ModEvent.Step.DISABLED);
    }

    private void stop(LoadedMod mod, boolean callOnDisable) {
        mod.extendedBy.clear();
        List<WayIn> ways = mod.scope.shut();
        mod.state = ModState.DISABLED;
        refresh(mod.scope, ways);
        for (Thread stuck : mod.scope.gate().drain(kernel.operationNumber(), kernel.timeout())) {
            mod.scope
                    .logger()
                    .error(
                            "{}",
                            Failures.timeout(
                                            mod.name(),
                                            "a call on the thread " + Text.quote(stuck.getName()),
                                            kernel.timeout(),
                                            stuck,
                                            "is disabled without it")
                                    .message());
            site.threads().giveUp(stuck);
        }
        if (callOnDisable) {
            callbacks.attempt(mod.scope, "onDisable", () -> mod.entry().onDisable(mod.context));
        }
        close(mod.scope, mod.scope.endEnable());
    }

    void unload(LoadedMod mod) {
        callbacks.attempt(mod.scope, "onUnload", () -> mod.entry().onUnload(mod.context));
        discard(mod);
        announce(mod, ModEvent.Step.UNLOADED);
    }

    /** Releases all that a load has, whether or not it got as far as {@code onLoad}. */
    void discard(LoadedMod mod) {
        ModClassLoader loader = mod.linked.layer().loader();
        close(mod.scope, mod.scope.end());
        callbacks.attempt(mod.scope, "its clean-up", () -> JdkRegistries.sweep(loader, site.shared(), mod.scope));
        if (roster.get(mod.name()) == mod) {
            site.managers().withdraw(mod.name());
        }
        roster.remove(mod);
        mod.context.letGo();
        mod.scope.forgetLoader();
        loader.extras().delete();
        kernel.leaks().departed(loader, mod.scope);
        retired.add(mod.linked.snapshot());
    }

    private void refresh(Scope scope, List<WayIn> ways) {
        for (WayIn way : ways) {
            if (way.callsMods()) {
                callbacks.attempt(scope, "the watches of its " + way.describe(), () -> Scope.refresh(way));
            } else {
                Scope.refresh(way);
            }
        }
    }

    void close(Scope scope, List<AutoCloseable> due) {
        for (AutoCloseable resource : due) {
            if (resource instanceof WayIn way && !way.callsMods()) {
                way.close();
            } else {
                callbacks.attempt(scope, "closing a " + resource.getClass().getName(), resource::close);
            }
        }
    }

    /** Asks each mod whether it may be disabled, and with {@code unloading} unloaded, the last in load order first. */
    void askLeave(List<LoadedMod> mods, boolean unloading) throws Rejection {
        for (int i = mods.size() - 1; i >= 0; i--) {
            LoadedMod mod = mods.get(i);
            if (mod.isEnabled()) {
                selfContained(mod, "checkDisable", () -> mod.entry().checkDisable(mod.context));
            }
            if (unloading) {
                selfContained(mod, "checkUnload", () -> mod.entry().checkUnload(mod.context));
            }
        }
    }

    private void announce(LoadedMod mod, ModEvent.Step step) {
        if (facilities.events.isHeard(ModEvent.class)) {
            announce(new ModEvent(mod.context, step));
        }
    }

    void announce(Record event) {
        if (facilities.events.isHeard(event.getClass())) {
            String what = "a listener of " + event.getClass().getSimpleName();
            facilities.events.publishThrough(event, (scope, call) -> callbacks.attempt(scope, what, call::run));
        }
    }

    /** Ends an operation: deletes the snapshots that no mod runs from, and lets go of what has been unloaded. */
    void settle() {
        callbacks.retire();
        for (Snapshot snapshot : retired) {
            Linked current = roster.linked().get(snapshot.name());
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
