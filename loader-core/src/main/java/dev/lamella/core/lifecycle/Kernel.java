package dev.lamella.core.lifecycle;

import dev.lamella.api.ModRuntime;
import dev.lamella.api.Mods;
import dev.lamella.api.Reply;
import dev.lamella.api.ShutdownStarted;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.leak.LeakDetector;
import dev.lamella.core.loading.link.Site;
import dev.lamella.core.support.text.Rejection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One runtime: its parts, its start and its shutdown. */
public final class Kernel {
    /** The runtime's name in relations, and as the owner of its commands. */
    public static final String NAME = "lamella";

    private final Site site;
    private final Facilities facilities;
    private final ModRegistry registry = new ModRegistry();
    private final LeakDetector leaks;
    private final Callbacks callbacks;
    private final Scopes scopes;
    private final ModTransitions transitions;
    private final OperationQueue queue;
    private final Function<Kernel, Installs> installs;
    private final Scope ownScope;
    private final Scope hostScope;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private @Nullable Newcomers newcomers;

    /** {@code host} names the owner of what the embedding application registers. */
    public Kernel(Site site, Facilities facilities, String host, Function<Kernel, Installs> installs) {
        this.installs = installs;
        this.site = site;
        this.facilities = facilities;
        this.leaks = new LeakDetector(site.shared(), site.threads());
        this.ownScope = alwaysOpen(NAME, facilities.tracker);
        this.hostScope = alwaysOpen(host, facilities.tracker);
        this.callbacks = new Callbacks(this);
        this.scopes = new Scopes(this, callbacks);
        this.transitions = new ModTransitions(this, callbacks, scopes);
        this.queue = new OperationQueue(site.threads(), facilities.tracker, transitions);
    }

    private static Scope alwaysOpen(String name, CallTracker tracker) {
        var scope = new Scope(name, 0, Thread.currentThread().getContextClassLoader(), tracker);
        scope.beginEnable();
        scope.open();
        return scope;
    }

    /** Begins to start the mods. The future completes when they run. */
    public Future<?> start() {
        var startup = new FutureTask<>(new Startup(this), true);
        if (!queue.offer(startup)) {
            return CompletableFuture.completedFuture(true);
        }
        return startup;
    }

    /** Queues an operation. */
    public CompletableFuture<Reply> submit(Operation operation) {
        return queue.submit(operation);
    }

    /** Queues an operation that somebody has asked for, which is logged. */
    public CompletableFuture<Reply> submit(OperationLog.Request request, Operation operation) {
        return submit(() -> perform(request, operation));
    }

    /** Runs and logs an operation inside the one in progress. */
    public String perform(OperationLog.Request request, Operation operation) throws Rejection {
        site.disabledMods().refresh();
        return OperationLog.run(request, registry::status, Level.WARN, operation);
    }

    public void beginShutdown() {
        queue.close(this::shutDown);
    }

    private void shutDown() {
        try {
            Faults.survive("the shutdown", () -> transitions.announce(new ShutdownStarted()));
            List<LoadedMod> mods = registry.inOrder();
            Collections.reverse(mods);
            stop(mods.stream().filter(mod -> !mod.linked.manifest().isPreload()).toList());
            stop(mods.stream().filter(mod -> mod.linked.manifest().isPreload()).toList());
            scopes.end(hostScope);
            Faults.survive("the shutdown", transitions::settle);
            scopes.end(ownScope);
            Faults.survive("the shutdown", transitions::settle);
        } finally {
            site.threads().close();
            closed.complete(true);
        }
    }

    private void stop(List<LoadedMod> mods) {
        for (LoadedMod mod : mods) {
            if (mod.isEnabled()) {
                Faults.survive("disabling " + mod.name(), () -> transitions.disable(mod));
            }
        }
        mods.forEach(mod -> Faults.survive("unloading " + mod.name(), () -> transitions.unload(mod)));
    }

    /** Waits for the end of a shutdown, unless the shutdown itself would wait for this thread. */
    public void awaitClosed() {
        if (!(Thread.currentThread() instanceof Mods.NeverWaits)) {
            closed.join();
            site.threads().awaitEnd();
        }
    }

    public boolean isClosing() {
        return queue.isClosing();
    }

    public Site site() {
        return site;
    }

    public Facilities facilities() {
        return facilities;
    }

    public ModRegistry registry() {
        return registry;
    }

    /** The mods as one of them, or the host, has them. */
    public Mods modsFor(Scope scope) {
        return new ModsView(this, scope.asRequester());
    }

    public Installs installs() {
        return installs.apply(this);
    }

    public Loading loading() {
        return new Loading(this);
    }

    public Switching switching() {
        return new Switching(this);
    }

    /** The scope of the runtime's own commands and resources, which are released last. */
    public Scope ownScope() {
        return ownScope;
    }

    public Scope hostScope() {
        return hostScope;
    }

    public ModRuntime runtimeFor(Scope scope) {
        return new RuntimeView(this, scope);
    }

    public Duration timeout() {
        return site.home().settings().callbackTimeout();
    }

    Callbacks callbacks() {
        return callbacks;
    }

    ModTransitions transitions() {
        return transitions;
    }

    LeakDetector leaks() {
        return leaks;
    }

    Newcomers newcomers() {
        newcomers = newcomers != null ? newcomers : new Newcomers(site.home().root(), registry);
        return newcomers;
    }

    long operationNumber() {
        return queue.running();
    }
}
