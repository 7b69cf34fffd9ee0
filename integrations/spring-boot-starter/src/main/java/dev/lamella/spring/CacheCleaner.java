package dev.lamella.spring;

import dev.lamella.api.Mod;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModState;
import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Runs a {@link CacheSweep} after mods have been unloaded. It has its own thread, which pauses whenever an update holds callers. */
final class CacheCleaner implements ContextFeature, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("lamella");

    private static final long LONGEST_QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long LONGEST_DELAY_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final HostLibraries libraries;
    private final ObjectGraph graph;
    private final Set<ConfigurableListableBeanFactory> contexts = ConcurrentHashMap.newKeySet();
    /** One waiting sweep serves all the unloads before it. */
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), new ThreadPoolExecutor.DiscardPolicy());

    private volatile @Nullable Mods mods;
    /** The last mod whose unload has begun. */
    private volatile WeakReference<@Nullable Mod> unloading = new WeakReference<>(null);
    /** When a mod was last unloaded. */
    private volatile long lastUnload;
    /** For how long no mod must have been unloaded before a sweep begins. Only the cleaner's thread uses it. */
    private long quietNanos;

    CacheCleaner(ConfigurableApplicationContext host, HostLibraries libraries) {
        this.libraries = libraries;
        this.graph = new ObjectGraph(libraries);
        contexts.add(host.getBeanFactory());
        var threads = new CustomizableThreadFactory("lamella-cache-cleaner-");
        threads.setDaemon(true);
        thread.setThreadFactory(threads);
    }

    /** The thread starts here, since it would inherit a mod's class loader if it started at the first unload. */
    void follow(Lamella lamella) {
        mods = lamella.mods();
        thread.prestartCoreThread();
        lamella.events().on(ModEvent.class, event -> {
            if (event.step() == ModEvent.Step.UNLOADED) {
                sweepSoon();
            }
        });
    }

    /** No event tells of a version that has failed beside its predecessor, and it has filled the caches too. */
    @Override
    public void loaded(ModContext mod) {
        mod.own(() -> {
            unloading = new WeakReference<>(mod);
            sweepSoon();
        });
    }

    private void sweepSoon() {
        lastUnload = System.nanoTime();
        thread.execute(() -> sweep(Objects.requireNonNull(mods)));
    }

    /** A running mod's Spring objects may have met another mod's classes too. */
    @Override
    public void configure(ModApplicationContext context) {
        contexts.add(context.getBeanFactory());
        context.afterClose(() -> contexts.remove(context.getBeanFactory()));
    }

    private void sweep(Mods mods) {
        Runnable awaitUpdate = () -> awaitUpdate(mods);
        try {
            awaitQuiet();
            awaitUpdate.run();
            thread.getQueue().clear();
            long start = System.nanoTime();
            List<Object> roots = new ArrayList<>(contexts);
            for (ConfigurableListableBeanFactory beans : contexts) {
                Stream.of(beans.getSingletonNames()).map(beans::getSingleton).forEach(roots::add);
            }
            int removed = new CacheSweep(graph, libraries.host(), awaitUpdate).run(roots, LoadedClasses.of(libraries));
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            LOG.debug("Removed {} entries of unloaded mods from the libraries' caches in {} ms.", removed, millis);
            quietNanos = Math.min(System.nanoTime() - start, LONGEST_QUIET_NANOS);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | LinkageError e) {
            if (!thread.isShutdown()) {
                LOG.warn("The libraries' caches could not be cleaned, so an unloaded mod may stay in memory.", e);
            }
        }
    }

    /** In a run of updates, one sweep after another would take a whole processor from the application. So one sweep waits for several. */
    private void awaitQuiet() throws InterruptedException {
        long start = System.nanoTime();
        while ((isUnloading() || System.nanoTime() - lastUnload < quietNanos)
                && System.nanoTime() - start < LONGEST_DELAY_NANOS) {
            Thread.sleep(20);
        }
    }

    private boolean isUnloading() {
        Mod mod = unloading.get();
        return mod != null && mod.state() != ModState.UNLOADED;
    }

    /** It asks again and again, because a thread that waited in {@code enter} would count as a caller whom the update has held up. */
    private void awaitUpdate(Mods mods) {
        while (!thread.isShutdown()) {
            Optional<Registration> call = mods.tryEnter(Mods.EVERY_MOD);
            if (call.isPresent()) {
                call.get().close();
                return;
            }
            LockSupport.parkNanos(this, TimeUnit.MILLISECONDS.toNanos(20));
        }
        throw new CancellationException();
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
