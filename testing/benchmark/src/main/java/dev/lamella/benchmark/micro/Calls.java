package dev.lamella.benchmark.micro;

import com.google.common.eventbus.AllowConcurrentEvents;
import com.google.common.eventbus.EventBus;
import com.google.common.eventbus.Subscribe;
import dev.lamella.api.Events;
import dev.lamella.api.ModContext;
import dev.lamella.api.Services;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.felix.framework.FrameworkFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;

/** An event to three listeners, and a look-up among three providers. Lamella's are in real mods. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up methods first.
public class Calls {
    private static final int PARTIES = 3;

    @Benchmark
    public Object lamellaPublish(LamellaState state) {
        return state.events.publish(state.event);
    }

    @Benchmark
    public void guavaPost(GuavaState state) {
        state.bus.post(state.event);
    }

    @Benchmark
    public Runnable lamellaFind(LamellaState state) {
        return state.services.find(Runnable.class).orElseThrow();
    }

    /** In Felix's favour, the service is never given back with {@code ungetService}. */
    @Benchmark
    public Runnable felixLookUp(FelixState state) {
        return state.context.getService(state.context.getServiceReference(Runnable.class));
    }

    private static void checkThatAllHeard(AtomicLong event) {
        if (event.get() != PARTIES) {
            throw new IllegalStateException(event + " of " + PARTIES + " listeners heard the event");
        }
    }

    @State(Scope.Benchmark)
    public static class LamellaState {
        final AtomicLong event = new AtomicLong();
        Events events;
        Services services;
        private Path work;
        private Lamella lamella;

        @Setup
        public void start() throws IOException {
            work = Files.createTempDirectory("lamella-jmh");
            var home = new TestHome(work);
            for (int i = 0; i < PARTIES; i++) {
                home.add(TestMod.mod("m" + i).onEnable("""
                        mod.events().on(AtomicLong.class, event -> event.setPlain(event.getPlain() + 1));
                        mod.services().provide(Runnable.class, () -> {});
                        """));
            }
            lamella = Lamella.at(home.dir()).start();
            ModContext caller =
                    ((ModContext.Source) lamella.mods().find("m0").orElseThrow().classLoader()).context();
            events = caller.events();
            services = caller.services();
            checkThatAllHeard(events.publish(event));
        }

        @TearDown
        public void stop() {
            lamella.close();
            TestFiles.delete(work);
        }
    }

    @State(Scope.Benchmark)
    public static class GuavaState {
        final AtomicLong event = new AtomicLong();
        final EventBus bus = new EventBus();

        @Setup
        public void start() {
            for (int i = 0; i < PARTIES; i++) {
                bus.register(new Listener());
            }
            bus.post(event);
            checkThatAllHeard(event);
        }
    }

    /** Marked as thread-safe, or Guava would take a lock for each call. */
    public static class Listener {
        @Subscribe
        @AllowConcurrentEvents
        public void hear(AtomicLong event) {
            event.setPlain(event.getPlain() + 1);
        }
    }

    @State(Scope.Benchmark)
    public static class FelixState {
        BundleContext context;
        private Path storage;
        private Framework felix;

        @Setup
        public void start() throws IOException, BundleException {
            storage = Files.createTempDirectory("felix-jmh");
            felix = new FrameworkFactory().newFramework(Map.of(Constants.FRAMEWORK_STORAGE, storage.toString()));
            felix.start();
            context = felix.getBundleContext();
            for (int i = 0; i < PARTIES; i++) {
                context.registerService(Runnable.class, () -> {}, null);
            }
        }

        @TearDown
        public void stop() throws BundleException, InterruptedException {
            felix.stop();
            felix.waitForStop(0);
            TestFiles.delete(storage);
        }
    }
}
