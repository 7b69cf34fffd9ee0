package dev.lamella.core.lifecycle.unload;

import dev.lamella.core.facility.jvm.BackgroundWork;
import dev.lamella.core.facility.jvm.BackgroundWorkStopper;
import dev.lamella.core.facility.jvm.DiscoveredPlugins;
import dev.lamella.core.facility.jvm.FlightRecorderHooks;
import dev.lamella.core.facility.jvm.JdkLogging;
import dev.lamella.core.facility.jvm.JvmDefaults;
import dev.lamella.core.facility.jvm.ManagedBeans;
import dev.lamella.core.facility.jvm.MethodHandleCache;
import dev.lamella.core.facility.jvm.ModEffects;
import dev.lamella.core.facility.jvm.OpenPorts;
import dev.lamella.core.facility.jvm.SecurityProviders;
import dev.lamella.core.facility.jvm.ShutdownHooks;
import dev.lamella.core.facility.jvm.UrlProtocols;
import dev.lamella.core.facility.jvm.ValueBoxes;
import dev.lamella.core.facility.scope.ModFailures;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.Deadline;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.beans.Introspector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.event.Level;

/**
 * Undoes, in order, what a mod's code has done to the JVM. A part of the JDK that no mod has used is left alone,
 * because even inspecting it would load and start a lot of code.
 */
public final class JvmCleanup {
    /** Runs a step, which may call mod code, and logs what it throws. */
    interface Steps {
        void run(String what, CallbackExecutor.Body step);
    }

    /** A hook may start a library that adds one. */
    private static final int ROUNDS_OF_HOOKS = 3;

    private final SharedModules shared;
    private final RuntimeThreads threads;
    private final CallbackExecutor callbacks;
    private final Duration timeout;
    private final Set<LeftoverWork> leftovers = ConcurrentHashMap.newKeySet();

    public JvmCleanup(SharedModules shared, RuntimeThreads threads, CallbackExecutor callbacks, Duration timeout) {
        this.shared = shared;
        this.threads = threads;
        this.callbacks = callbacks;
        this.timeout = timeout;
    }

    /** Does what is due at the unload. What the mod's background work still needs stays until that has ended. */
    public void undo(ModEffects mod) {
        Steps asCallbacks = (what, step) -> callbacks.runOrLog(mod.scope(), what, step);
        runShutdownHooks(mod, asCallbacks);
        mod.endWorkAt(System.nanoTime() + timeout.toNanos());
        for (AutoCloseable port :
                mod.part(OpenPorts.class).map(OpenPorts::takeAll).orElse(List.of())) {
            asCallbacks.run("closing a socket or a watch service", port::close);
        }
        BackgroundWorkStopper work = BackgroundWorkStopper.of(mod).orElse(null);
        var ended = new AtomicBoolean(work == null);
        if (work != null) {
            asCallbacks.run("ending its periodic tasks", () -> ended.set(work.tryFinish()));
        }
        withdraw(mod, asCallbacks);
        if (work == null || ended.get()) {
            release(mod, asCallbacks);
            return;
        }
        var leftover = new LeftoverWork(mod, work, timeout);
        leftovers.add(leftover);
        threads.detached("cleanup", () -> finishAfter(leftover, mod)).start();
    }

    private void runShutdownHooks(ModEffects mod, Steps steps) {
        ShutdownHooks hooks = ShutdownHooks.of(mod);
        var deadline = new Deadline(timeout);
        try {
            for (int round = 0; round < ROUNDS_OF_HOOKS; round++) {
                List<Thread> due = hooks.takeForUnload();
                if (!due.isEmpty()) {
                    steps.run("starting its shutdown hooks", () -> ShutdownHooks.start(due));
                }
                for (Thread hook : due) {
                    if (!endsBefore(hook, deadline)) {
                        String what = "its shutdown hook " + Text.quote(hook.getName());
                        mod.scope()
                                .logLifecycle(
                                        Level.ERROR,
                                        ModFailures.timeout(
                                                        mod.scope().name(),
                                                        what,
                                                        timeout,
                                                        hook,
                                                        "is unloaded without it")
                                                .message());
                    }
                }
            }
        } finally {
            hooks.release();
        }
    }

    private static boolean endsBefore(Thread hook, Deadline deadline) {
        while (!RuntimeThreads.join(hook, System.nanoTime() + deadline.nanosLeft())) {
            if (deadline.hasPassed()) {
                return false;
            }
        }
        return true;
    }

    private void finishAfter(LeftoverWork leftover, ModEffects mod) {
        try {
            leftover.awaitEnd();
            withdraw(mod, leftover);
            release(mod, leftover);
            releaseLastUsed();
        } finally {
            leftovers.remove(leftover);
        }
    }

    /** Undoes what others can notice, and what the mod's next version has to set again. */
    private void withdraw(ModEffects mod, Steps steps) {
        boolean logging = shared.isUsed("java.util.logging.Logger")
                || mod.part(JdkLogging.class).isPresent();
        boolean security = shared.isUsed("java.security.Security")
                || mod.part(SecurityProviders.class).isPresent();
        if (logging || security || JvmDefaults.mayHaveSet(mod, shared)) {
            steps.run("putting back the JVM's settings", () -> putBackSettings(mod, logging, security));
        }
        if (shared.isUsed("javax.management.MBeanServer")
                || shared.isUsed("java.lang.management.ManagementFactory")
                || mod.part(ManagedBeans.class).isPresent()) {
            steps.run("removing its MBeans", () -> ManagedBeans.removeAll(mod));
        }
        mod.part(FlightRecorderHooks.class)
                .ifPresent(hooks -> steps.run("removing its hooks of JFR", hooks::removeAll));
        if (shared.isUsed("javax.imageio.ImageIO") || shared.isUsed("javax.imageio.spi.IIORegistry")) {
            steps.run("removing its image formats", () -> DiscoveredPlugins.deregisterImageFormats(mod));
        }
    }

    private void putBackSettings(ModEffects mod, boolean logging, boolean security) {
        List<String> providers = new ArrayList<>(security ? SecurityProviders.names() : List.of());
        if (logging) {
            JdkLogging.attributeByClass(mod);
        }
        if (security) {
            SecurityProviders.attributeByClass(mod);
        }
        JvmDefaults.undo(mod, shared);
        providers.removeAll(security ? SecurityProviders.names() : List.of());
        for (String name : providers) {
            mod.scope()
                    .logLifecycle(
                            Level.WARN,
                            "The security provider " + Text.quote(name) + " has left with "
                                    + mod.scope().name() + ". A mod that relied on it must add its own.");
        }
        if (logging) {
            JdkLogging.closeHandlers(mod);
        }
    }

    /** Releases the rest, once none of the mod's work runs. */
    private void release(ModEffects mod, Steps steps) {
        ModClassLoader loader = mod.loader();
        if (loader.hasLoaded("java.sql.DriverManager")) {
            steps.run("removing its JDBC drivers", () -> DiscoveredPlugins.deregisterDrivers(mod));
        }
        if (shared.isUsed("java.beans.Introspector") || shared.isUsed("java.beans.PropertyDescriptor")) {
            Introspector.flushCaches();
        }
        ResourceBundle.clearCache(loader);
        mod.part(MethodHandleCache.class).ifPresent(MethodHandleCache::evict);
        mod.part(UrlProtocols.class).ifPresent(protocols -> protocols.withdraw(mod));
        BackgroundWorkStopper.of(mod).ifPresent(BackgroundWorkStopper::destroyThreadGroups);
        mod.part(ValueBoxes.class).ifPresent(ValueBoxes::emptyAll);
        List<Thread> others = new ArrayList<>(LiveThreads.all());
        mod.part(BackgroundWork.class).ifPresent(work -> others.addAll(work.threadsOfOthers()));
        for (Thread thread : others) {
            // A thread of the JDK's, the host's or another mod's pool inherits the loader of whoever wakes it.
            if (loader.isOrIsParentOf(thread.getContextClassLoader())
                    && !threads.isOurs(thread)
                    && LiveThreads.framesIn(thread, loader).length == 0) {
                thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
            }
        }
    }

    /** Clears the references that keep the most recently used mod in memory. Called after mods have been unloaded. */
    public void releaseLastUsed() {
        threads.renewWorkers();
        if (shared.isUsed("java.lang.runtime.ObjectMethods")) {
            RecordCache.evict();
        }
    }

    /** The unloaded mod's work that has not ended yet. */
    Optional<LeftoverWork> leftoverOf(ModClassLoader loader) {
        return leftovers.stream().filter(leftover -> leftover.isOf(loader)).findFirst();
    }

    /** For a shutdown, after which the process may end: waits for the tasks that mods have queued. */
    public void awaitQueuedWork() {
        leftovers.forEach(LeftoverWork::awaitQueuedWork);
    }
}
