package dev.lamella.spring;

import dev.lamella.api.ModEvent;
import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Runs a {@link CacheSweep} after mods have been unloaded. It has its own thread, which pauses whenever an update holds callers. */
final class CacheCleaner implements ContextFeature, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("lamella");

    private static final long LONGEST_REST_MILLIS = 2_000;

    private final HostLibraries libraries;
    private final ObjectGraph graph;
    private final Set<ConfigurableListableBeanFactory> contexts = ConcurrentHashMap.newKeySet();
    /** One waiting sweep serves all the unloads before it. */
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), new ThreadPoolExecutor.DiscardPolicy());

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
        thread.prestartCoreThread();
        lamella.events().on(ModEvent.class, event -> {
            if (event.step() == ModEvent.Step.UNLOADED) {
                thread.execute(() -> sweep(lamella.mods()));
            }
        });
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
            awaitUpdate.run();
            long start = System.nanoTime();
            List<Object> roots = new ArrayList<>(contexts);
            for (ConfigurableListableBeanFactory beans : contexts) {
                Stream.of(beans.getSingletonNames()).map(beans::getSingleton).forEach(roots::add);
            }
            int removed = new CacheSweep(graph, libraries.host(), awaitUpdate).run(roots, LoadedClasses.of(libraries));
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            LOG.debug("Removed {} entries of unloaded mods from the libraries' caches in {} ms.", removed, millis);
            // In a run of updates, one sweep after another would take a whole processor from the application.
            Thread.sleep(Math.min(4 * millis, LONGEST_REST_MILLIS));
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | LinkageError e) {
            if (!thread.isShutdown()) {
                LOG.warn("The libraries' caches could not be cleaned, so an unloaded mod may stay in memory.", e);
            }
        }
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
