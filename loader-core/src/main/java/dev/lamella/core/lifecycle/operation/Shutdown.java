package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Mods;
import dev.lamella.api.ShutdownStarted;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.lifecycle.state.ScopeTransitions;
import dev.lamella.core.lifecycle.unload.JvmCleanup;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The last operation. It stops every mod, even if a mod refuses or throws, and then ends the runtime's threads. */
public final class Shutdown {
    private final OperationQueue queue;
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final ScopeTransitions scopes;
    private final JvmCleanup cleanup;
    private final RuntimeThreads threads;
    private final List<Scope> lastScopes;
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();

    /** {@code lastScopes} are the host's and the runtime's own, which end after the mods', in that order. */
    public Shutdown(
            OperationQueue queue,
            ModRegistry registry,
            ModTransitions transitions,
            ScopeTransitions scopes,
            JvmCleanup cleanup,
            RuntimeThreads threads,
            List<Scope> lastScopes) {
        this.queue = queue;
        this.registry = registry;
        this.transitions = transitions;
        this.scopes = scopes;
        this.cleanup = cleanup;
        this.threads = threads;
        this.lastScopes = lastScopes;
    }

    public void begin() {
        queue.close(this::run);
    }

    private void run() {
        try {
            InternalErrors.runOrLog("the shutdown", () -> transitions.announce(new ShutdownStarted()));
            List<LoadedMod> mods = registry.inOrder();
            Collections.reverse(mods);
            stop(mods.stream()
                    .filter(mod -> !mod.linked().manifest().isPreload())
                    .toList());
            stop(mods.stream()
                    .filter(mod -> mod.linked().manifest().isPreload())
                    .toList());
            cleanup.awaitQueuedWork();
            for (Scope scope : lastScopes) {
                scopes.end(scope);
                InternalErrors.runOrLog("the shutdown", transitions::endOperation);
            }
        } finally {
            threads.close();
            done.complete(true);
        }
    }

    private void stop(List<LoadedMod> mods) {
        for (LoadedMod mod : mods) {
            if (mod.isEnabled()) {
                InternalErrors.runOrLog("disabling " + mod.name(), () -> transitions.disable(mod));
            }
        }
        mods.forEach(mod -> InternalErrors.runOrLog("unloading " + mod.name(), () -> transitions.unload(mod)));
    }

    /** Waits for the end of a shutdown, unless the shutdown itself would wait for this thread. */
    public void await() {
        if (!(Thread.currentThread() instanceof Mods.NeverWaits)) {
            done.join();
            threads.awaitEnd();
        }
    }
}
