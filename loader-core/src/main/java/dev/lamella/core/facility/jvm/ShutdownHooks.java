package dev.lamella.core.facility.jvm;

import dev.lamella.core.support.thread.RuntimeThreads;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Keeps a mod's shutdown hooks, to be run at its unload, or at the JVM's exit if the mod is still loaded then. */
public final class ShutdownHooks {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            java.lang.Runtime addShutdownHook removeShutdownHook exit halt
            java.lang.System exit
            """;

    private final ModEffects mod;
    private final Set<Thread> hooks = Collections.newSetFromMap(new IdentityHashMap<>());
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();
    /** The JVM's one hook for all of these. */
    private @Nullable Thread atExit;

    private volatile boolean unloading;

    private ShutdownHooks(ModEffects mod) {
        this.mod = mod;
    }

    public static ShutdownHooks of(ModEffects mod) {
        return mod.part(ShutdownHooks.class, ShutdownHooks::new);
    }

    public static void addShutdownHook(Runtime runtime, Thread hook, Lookup caller) {
        of(ModEffects.of(caller)).add(Objects.requireNonNull(runtime), hook);
    }

    private synchronized void add(Runtime runtime, Thread hook) {
        if (hook.isAlive() || hooks.contains(hook)) {
            throw new IllegalArgumentException(hook.isAlive() ? "Hook already running" : "Hook previously registered");
        }
        if (atExit == null && !unloading && !mod.unloadsAtExit()) {
            Thread own = mod.newExitHook(this::runAtExit);
            runtime.addShutdownHook(own);
            atExit = own;
        }
        hooks.add(hook);
    }

    public static boolean removeShutdownHook(Runtime runtime, Thread hook, Lookup caller) {
        ShutdownHooks own = of(ModEffects.of(caller));
        synchronized (own) {
            if (own.hooks.remove(hook)) {
                return true;
            }
        }
        return !own.unloading && runtime.removeShutdownHook(hook);
    }

    public static void exit(int status, Lookup caller) {
        exit(Runtime.getRuntime(), status, caller);
    }

    public static void exit(Runtime runtime, int status, Lookup caller) {
        if (of(ModEffects.of(caller)).mayEndTheJvm("exit", status)) {
            runtime.exit(status);
        }
    }

    public static void halt(Runtime runtime, int status, Lookup caller) {
        if (of(ModEffects.of(caller)).mayEndTheJvm("halt", status)) {
            runtime.halt(status);
        }
    }

    /** During an unload, a hook or an interrupted thread may assume that the JVM is exiting, and end it. That is ignored. */
    private boolean mayEndTheJvm(String method, int status) {
        if (unloading) {
            mod.scope.logLifecycle(
                    Level.WARN,
                    mod.scope.name() + " called " + method + "(" + status + ") after its onUnload, which is ignored.");
        }
        return !unloading;
    }

    private void runAtExit() {
        if (mod.unloadsAtExit()) {
            over.join();
            return;
        }
        for (Thread hook : start(take())) {
            RuntimeThreads.join(hook, System.nanoTime() + Long.MAX_VALUE);
        }
    }

    /** Begins the unload, and returns the hooks that have not run. These hooks may add further hooks. */
    public List<Thread> takeForUnload() {
        unloading = true;
        return take();
    }

    private synchronized List<Thread> take() {
        List<Thread> due = List.copyOf(hooks);
        hooks.clear();
        return due;
    }

    /** Starts hooks side by side, as the JVM does. A thread may override {@code start}, so this runs mod code. */
    public static List<Thread> start(List<Thread> hooks) {
        hooks.stream().filter(hook -> hook.getState() == Thread.State.NEW).forEach(Thread::start);
        return hooks;
    }

    /** Ends the unload. */
    public synchronized void release() {
        over.complete(true);
        try {
            if (atExit != null) {
                Runtime.getRuntime().removeShutdownHook(atExit);
            }
        } catch (IllegalStateException e) {
            // The JVM is exiting, and that hook has nothing left to do.
        }
    }
}
