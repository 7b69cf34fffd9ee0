package dev.lamella.benchmark.live;

import dev.lamella.benchmark.generate.Format;
import dev.lamella.benchmark.live.api.Counter;
import dev.lamella.testkit.TestJar;
import java.nio.file.Path;
import java.util.List;

/** The counting mod for each framework. The peers have no kept state, so theirs goes through a file at stop and start. */
public final class CounterMods {
    private static final String IMPORTS = """
            import dev.lamella.benchmark.live.api.Counter; import java.nio.file.*; import java.util.concurrent.atomic.*;
            """;
    private static final String SERVICE = """
            public class Service implements Counter {
                static volatile AtomicLong calls = new AtomicLong();
                static volatile boolean running;
                public boolean count() {
                    if (!running) return false;
                    calls.incrementAndGet();
                    return true;
                }
                public long total() { return calls.get(); }
                static void start(AtomicLong kept) {
                    if (%b) throw new IllegalStateException("This version does not start");
                    calls = kept;
                    running = true;
                }
                static void start(Path file) {
                    try { start(new AtomicLong(Files.exists(file) ? Long.parseLong(Files.readString(file)) : 0)); }
                    catch (java.io.IOException e) { throw new java.io.UncheckedIOException(e); }
                }
                static void stop(Path file) {
                    running = false;
                    try { Files.writeString(file, calls.toString()); }
                    catch (java.io.IOException e) { throw new java.io.UncheckedIOException(e); }
                }
            }
            """;
    private static final String LAMELLA_ENTRY = """
            import dev.lamella.api.*;
            public class Entry implements ModEntry {
                public void onEnable(ModContext mod) {
                    Service.start(mod.keep("calls", new AtomicLong()));
                    mod.services().provide(Counter.class, new Service());
                }
                public void onDisable(ModContext mod) { Service.running = false; }
            }
            """;
    private static final String PF4J_ENTRY = """
            public class Entry extends org.pf4j.Plugin {
                public void start() { Service.start(Path.of("calls.txt")); }
                public void stop() { if (Service.running) Service.stop(Path.of("calls.txt")); }
            }
            """;
    private static final String OSGI_ENTRY = """
            import org.osgi.framework.*;
            public class Entry implements BundleActivator {
                private ServiceRegistration<Counter> offer;
                public void start(BundleContext context) {
                    Service.start(context.getDataFile("calls.txt").toPath());
                    offer = context.registerService(Counter.class, new Service(), null);
                }
                public void stop(BundleContext context) {
                    offer.unregister();
                    Service.stop(context.getDataFile("calls.txt").toPath());
                }
            }
            """;

    private CounterMods() {}

    /** Writes a version that works and one that fails in its start, compiled against the framework's jars. */
    public static void write(Format format, List<Path> framework, Path dir) {
        jar(format, false).against(framework).writeTo(dir.resolve(LiveHost.SOUND));
        jar(format, true).against(framework).writeTo(dir.resolve(LiveHost.FAILING));
    }

    private static TestJar jar(Format format, boolean fails) {
        var jar = new TestJar()
                .against(List.of(TestJar.locationOf(Counter.class)))
                .source("counter.Service", IMPORTS + SERVICE.formatted(fails));
        return switch (format) {
            case LAMELLA ->
                jar.source("counter.Entry", IMPORTS + LAMELLA_ENTRY)
                        .resource("META-INF/services/dev.lamella.api.ModEntry", "counter.Entry\n")
                        .resource("manifest.json", "{\"name\": \"counter\", \"version\": \"1.0.0\"}");
            case PF4J ->
                jar.source("counter.Entry", IMPORTS + PF4J_ENTRY)
                        .resource("META-INF/extensions.idx", "counter.Service\n")
                        .resource("META-INF/MANIFEST.MF", """
                                Manifest-Version: 1.0
                                Plugin-Id: counter
                                Plugin-Version: 1.0.0
                                Plugin-Class: counter.Entry
                                """);
            case OSGI -> jar.source("counter.Entry", IMPORTS + OSGI_ENTRY).resource("META-INF/MANIFEST.MF", """
                        Manifest-Version: 1.0
                        Bundle-ManifestVersion: 2
                        Bundle-SymbolicName: counter
                        Bundle-Activator: counter.Entry
                        Import-Package: org.osgi.framework,dev.lamella.benchmark.live.api
                        """);
            case FLAT -> throw new IllegalArgumentException("A flat class path has no reload");
        };
    }
}
