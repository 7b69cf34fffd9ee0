package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The jars of the distribution under other launches than its own. */
class EmbeddingIT extends WithProcesses {
    private static final String HOST = """
            public class Main { public static void main(String[] args) {
                try (var lamella = dev.lamella.core.Lamella.at(java.nio.file.Path.of(args[0])).%s.start()) {
                    lamella.services().all(host.api.Greeter.class).forEach(greeter -> System.out.println(greeter.greet()));
                } } }
            """;

    @Test
    void everyJarIsANamedModule() {
        Set<ModuleReference> modules = ModuleFinder.of(Launch.LIB).findAll();

        assertThat(modules)
                .hasSameSizeAs(TestFiles.under(Launch.LIB))
                .noneMatch(module -> module.descriptor().isAutomatic());
    }

    @Test
    void aManagerOnTheModulePathRunsItsType() {
        Path manager = home.jar(
                "notes.jar",
                new TestJar()
                        .source(
                                "module-info",
                                "module notes { requires dev.lamella.api; provides dev.lamella.api.ModManager with notes.Notes; }")
                        .source("notes.Notes", """
                        import dev.lamella.api.*;
                        @ModType("note") public class Notes implements ModManager {
                            public ModEntry load(ModContext note) throws Exception {
                                String text = java.nio.file.Files.readString(note.codeDir().resolve("note.txt"));
                                note.commands().register(note.name(), "A note", args -> text);
                                return new ModEntry() {};
                            }
                        }
                        """));
        home.write("mods/memo/note.txt", "buy milk");
        home.write("mods/memo/manifest.json", "{\"name\": \"memo\", \"type\": \"note\", \"entry\": \"note.txt\"}");

        Running running = java("--module-path", Launch.LIB + ":" + manager, "-m", "dev.lamella.runtime")
                .with("run", "--json", "--home", home.dir())
                .ready();

        assertThat(running.ok("memo")).isEqualTo("buy milk");
    }

    @Test
    void aModularHostSharesItsModule() {
        Path host = hostAndMod("share(Main.class.getModule())");

        Launch launch = java("--module-path", Launch.LIB + ":" + host, "-m", "host/host.Main", home.dir());

        assertThat(launch.finish().succeeded().out()).isEqualTo("hello, hidden\n");
    }

    @Test
    void aClassPathHostSharesItsPackages() {
        Path host = hostAndMod("sharePackages(\"host\", Main.class.getClassLoader(), \"host.api\")");

        Launch launch = java("-cp", host + ":" + Launch.LIB + "/*", "host.Main", home.dir());

        assertThat(launch.finish().succeeded().out()).isEqualTo("hello, hidden\n");
    }

    private Path hostAndMod(String share) {
        Path host = home.jar(
                "host.jar",
                new TestJar()
                        .against(TestFiles.under(Launch.LIB))
                        .source(
                                "module-info",
                                "module host { requires dev.lamella.core; requires dev.lamella.api; exports host.api; }")
                        .source("host.api.Greeter", "public interface Greeter { String greet(); }")
                        .source("host.Main", HOST.formatted(share)));
        home.add(mod("a").against(TestFiles.under(Launch.LIB).toArray(Path[]::new))
                .against(host)
                .module("requires host; provides host.api.Greeter with m.a.Hello;")
                .type("Hello", """
                        public class Hello implements host.api.Greeter {
                            public String greet() { return "hello, " + (Entry.sees("host.Main") ? "seen" : "hidden"); }
                        }
                        """));
        return host;
    }
}
