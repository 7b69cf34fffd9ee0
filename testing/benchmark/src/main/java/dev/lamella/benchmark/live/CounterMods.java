package dev.lamella.benchmark.live;

import dev.lamella.benchmark.generate.Format;
import dev.lamella.benchmark.live.api.Counter;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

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
                    try { %s } catch (Exception e) { throw new IllegalStateException(e); }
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
                    Service.start(%s);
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

    private static final String FAIL = "if (true) throw new IllegalStateException(\"This version does not start\");";
    private static final String USE_LIBRARIES = """
            var cache = com.google.common.cache.CacheBuilder.newBuilder().maximumSize(10).<String, Object>build();
            var json = new com.fasterxml.jackson.databind.ObjectMapper();
            cache.put("price", json.readValue(json.writeValueAsString(com.google.common.collect.ImmutableMap.of("tea", 4)), java.util.Map.class));
            try (var database = new org.h2.Driver().connect("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE", new java.util.Properties());
                    var sql = database.createStatement()) {
                sql.execute("create table prices (item varchar primary key, cents int)");
                sql.execute("insert into prices values ('tea', 400)");
                sql.executeQuery("select sum(cents) from prices").next();
            }
            """;

    private CounterMods() {}

    /** Writes a version that works and one that fails in its start, compiled against the framework's jars. */
    public static void write(Format format, List<Path> framework, Path dir) {
        jar(format, "", false).against(framework).writeTo(dir.resolve(LiveHost.SOUND));
        jar(format, FAIL, false).against(framework).writeTo(dir.resolve(LiveHost.FAILING));
    }

    /**
     * Writes a version that has the libraries' classes in its jar, and uses them as it starts.
     *
     * @param slowMillis how much longer it takes to start. A slow one has {@code overlap}, and keeps no state
     */
    public static void writeWithLibraries(
            Format format, List<Path> framework, List<Path> libraries, int slowMillis, Path dir) throws IOException {
        TestJar jar = jar(format, USE_LIBRARIES + "Thread.sleep(" + slowMillis + ");", slowMillis > 0);
        for (Path library : libraries) {
            try (var files = new ZipFile(library.toFile())) {
                for (ZipEntry entry : Collections.list(files.entries())) {
                    if (!entry.isDirectory() && !entry.getName().matches("META-INF/.*|module-info.class")) {
                        jar.resource(
                                entry.getName(), files.getInputStream(entry).readAllBytes());
                    }
                }
            }
        }
        jar.against(framework).against(libraries).writeTo(dir.resolve(LiveHost.SOUND));
    }

    private static TestJar jar(Format format, String start, boolean overlap) {
        var jar = new TestJar()
                .against(List.of(TestJar.locationOf(Counter.class)))
                .source("counter.Service", IMPORTS + SERVICE.formatted(start));
        return switch (format) {
            case LAMELLA ->
                jar.source(
                                "counter.Entry",
                                IMPORTS
                                        + LAMELLA_ENTRY.formatted(
                                                overlap ? "new AtomicLong()" : "mod.keep(\"calls\", new AtomicLong())"))
                        .resource("META-INF/services/dev.lamella.api.ModEntry", "counter.Entry\n")
                        .resource(
                                "manifest.json",
                                "{\"name\": \"counter\", \"version\": \"1.0.0\", \"overlap\": " + overlap + "}");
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
                        DynamicImport-Package: javax.*,org.w3c.*,org.xml.*,sun.*
                        """);
            case FLAT -> throw new IllegalArgumentException("A flat class path has no reload");
        };
    }
}
