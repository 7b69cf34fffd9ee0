package dev.lamella.soak;

import static dev.lamella.testkit.TestMod.mod;

import com.google.gson.Gson;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestJar;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One mod of each kind. Each of {@link #LISTENERS} appends its name to a {@link StringBuilder} that is published. */
final class SoakedMods {
    static final List<String> COMMANDS = List.of("store", "front", "ledger", "script", "arena", "queue");
    static final List<String> LISTENERS = List.of("store", "script", "web");

    private static final Path SAMPLES = Path.of("../../sample-mods/target/home/mods");
    private static final List<Path> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator, 0))
            .map(Path::of)
            .toList();

    private SoakedMods() {}

    static void addTo(TestHome home) {
        for (String sample : List.of("js-engine", "game-engine", "arena", "arena-rules")) {
            TestFiles.copy(SAMPLES.resolve(sample), home.file("mods/" + sample));
        }
        home.write("lamella.json", "{\"probationSeconds\": 1}");
        addJavaMods(home);
        addScript(home);
        addSpringMod(home);
        addPlugin(home);
    }

    /** None of them cleans up after itself. */
    private static void addJavaMods(TestHome home) {
        home.add(
                mod("store")
                        .libs(TestJar.locationOf(Gson.class))
                        .module("requires com.google.gson;")
                        .members("""
                                record Item(String name, int count) {}
                                record Settings(@Live int most) {}
                                static final ThreadLocal<Item> LAST = ThreadLocal.withInitial(() -> new Item("nail", 3));""")
                        .api("public record Sold(int count) {}")
                        .command("store", "new com.google.gson.Gson().toJson(LAST.get())")
                        .onEnable("""
                                mod.config(new Settings(3));
                                mod.own(Files.newOutputStream(mod.dataDir().resolve("open.txt")));
                                AtomicLong calls = mod.keep("calls", new AtomicLong());
                                mod.services().provide(java.util.function.LongSupplier.class, () -> LAST.get() == null ? 0 : calls.incrementAndGet());
                                mod.events().on(StringBuilder.class, event -> event.append("store;"));
                                mod.scheduler().every(Duration.ofMillis(5), () -> mod.events().publish(new m.store.api.Api.Sold(1)));
                                Executors.newScheduledThreadPool(1).scheduleAtFixedRate(LAST::get, 0, 5, TimeUnit.MILLISECONDS);
                                Runtime.getRuntime().addShutdownHook(new Thread(LAST::get));"""),
                mod("front")
                        .with("overlap", true)
                        .needs("store")
                        .members("volatile Object last;")
                        .command("front", "m.store.api.Api.id() + last")
                        .onEnable("mod.events().on(m.store.api.Api.Sold.class, sold -> last = sold);"),
                mod("queue")
                        .with("overlap", true)
                        .members("record Job(long number) {} Jobs<Job> jobs; AtomicLong planned; AtomicLong done;")
                        .onEnable("""
                                planned = mod.keep("planned", new AtomicLong());
                                done = mod.keep("done", new AtomicLong());
                                jobs = mod.scheduler().jobs("work", Job.class, job -> done.incrementAndGet());""")
                        .command(
                                "queue",
                                "{ jobs.after(Duration.ofMillis(20), new Job(planned.incrementAndGet())); return 1; }")
                        .command("backlog", "planned.get() - done.get()"),
                mod("ledger")
                        .libs(TestJar.locationOf(org.h2.Driver.class))
                        .module("requires java.sql;")
                        .members("java.sql.Connection database;")
                        .onEnable("database = org.h2.Driver.load().connect(\"jdbc:h2:mem:ledger\", new Properties());")
                        .module("requires com.h2database;")
                        .command("ledger", "database.isValid(0)"));
    }

    private static void addScript(TestHome home) {
        home.write("mods/script/manifest.json", "{\"name\": \"script\", \"type\": \"js\", \"entry\": \"main.js\"}");
        home.write("mods/script/main.js", """
                const IntSupplier = Java.type("java.util.function.IntSupplier");
                const StringBuilder = Java.type("java.lang.StringBuilder");
                let ticks = 1;
                function onEnable() {
                    mod.commands().register("script", "Counts", args => JSON.stringify({ticks}));
                    mod.services().provide(IntSupplier, new IntSupplier(() => ticks));
                    mod.events().on(StringBuilder, event => event.append("script;"));
                    setInterval(() => ticks++, 5);
                }
                """);
    }

    private static void addSpringMod(TestHome home) {
        new TestJar()
                .against(CLASS_PATH)
                .source("web.Web", """
                        import org.springframework.web.bind.annotation.*;
                        @RestController public class Web {
                            public record Page(String title) {}
                            Web(dev.lamella.api.ModContext mod) { mod.events().on(StringBuilder.class, event -> event.append("web;")); }
                            @GetMapping("/page") Page page() { return new Page("open"); }
                        }""")
                .resource("manifest.json", "{\"name\": \"web\", \"type\": \"spring\", \"overlap\": true}")
                .writeTo(home.file("mods/web.jar"));
    }

    private static void addPlugin(TestHome home) {
        new TestJar()
                .against(CLASS_PATH)
                .source("plugin.Hello", """
                        @org.pf4j.Extension public class Hello implements dev.lamella.soak.Greeting {
                            public String text() { return "hello"; }
                        }""")
                .resource("META-INF/extensions.idx", "plugin.Hello\n")
                .resource("plugin.properties", "plugin.id=plugin\nplugin.version=1.0.0\nplugin.overlap=true\n")
                .writeTo(home.file("mods/plugin.jar"));
    }
}
