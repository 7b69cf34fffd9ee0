package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogIT extends WithProcesses {
    private static final String HEADING =
            "\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3} [A-Z ]{5} (\\(.*?\\) )?\\[.*?] .*";

    @Test
    void eachLineNamesItsModOnScreenAndOnFile() {
        home.add(mod("a").onEnable("""
                mod.logger().info("own {}", 1);
                org.slf4j.LoggerFactory.getLogger("some.Library").warn("borrowed");
                System.getLogger("jdk.Library").log(System.Logger.Level.WARNING, "bridged");
                System.err.println("printed");
                var shared = new Thread(() -> System.out.println("from a shared thread"));
                shared.setContextClassLoader(null);
                shared.start();
                shared.join();
                var dying = new Thread(() -> { throw new IllegalStateException("boom"); }, "worker");
                dying.start();
                dying.join();
                mod.runtime().label("lobby");
                mod.logger().error("labelled");
                """));

        Running.Ended ended = run().ready().stop();

        assertThat(ended.err())
                .contains(
                        "INFO  [a] own 1\n",
                        "WARN  [a] some.Library: borrowed\n",
                        "WARN  [a] jdk.Library: bridged\n",
                        "WARN  [a] printed\n",
                        "INFO  [a] from a shared thread\n",
                        "ERROR [a] Thread \"worker\" died\n",
                        "ERROR [a] | java.lang.IllegalStateException: boom\n",
                        "ERROR (lobby) [a] labelled\n");
        assertThat(home.file("logs/lamella.log")).content(UTF_8).isEqualTo(ended.err());
    }

    @Test
    void theJdksDetailsAndKeyValuePairsReachTheLogAtTheModsLevel() {
        Stream.of("a", "b").forEach(name -> home.add(mod(name).plain().command(name, """
                { java.util.logging.Logger.getLogger("jul").fine("fine");
                java.util.logging.Logger.getLogger("jul").finest("finest");
                System.getLogger("system").log(System.Logger.Level.DEBUG, "debug");
                mod.logger().atInfo().addKeyValue("order", 4711).log("sold"); return 1; }""")));
        Running running = run().ready();

        Stream.of("log a debug", "a", "b").forEach(running::ask);

        assertThat(running.stop().err())
                .contains("DEBUG [a] jul: fine\n", "DEBUG [a] system: debug\n", "INFO  [b] sold order=4711\n")
                .doesNotContain("finest", "DEBUG [b]");
    }

    @Test
    void noTextForgesALineOrAnEscape() {
        home.add(mod("sly] [x").onEnable("""
                String forged = "\\u001b[2J\\r\\u0085\\u202e\\n2030-01-01 00:00:00.000 ERROR [lamella] forged";
                mod.logger().info(forged, new IllegalStateException(forged));
                System.out.println(forged);
                org.slf4j.LoggerFactory.getLogger(forged).info("x");
                mod.runtime().label(") [lamella] " + forged);
                mod.logger().info("labelled");
                """));

        String log = run().ready().stop().err();

        assertThat(log)
                .contains("[sly\\u005d \\u005bx] | 2030-01-01")
                .doesNotContain("\u001b", "\r", "\u0085", "\u202e");
        assertThat(log.lines()).allMatch(line -> line.matches(HEADING)).noneMatch(line -> line.startsWith("2030"));
        assertThat(log).doesNotContain("() [lamella]");
    }

    @Test
    void anExceptionThatCannotSpeakHarmsNothing() {
        home.add(mod("a").type(
                        "Mute",
                        "class Mute extends RuntimeException { public String getMessage() { throw new Mute(); } }")
                .onLoad("""
                        mod.logger().error("as a cause", new RuntimeException("outer", new Mute()));
                        mod.logger().info("as {} argument", new Object() { public String toString() { throw new Mute(); } });
                        """)
                .onEnable("mod.commands().register(\"mute\", \"Throws\", args -> { throw new Mute(); });"));
        Running running = run().ready();

        assertThat(running.ask("mute").toString()).contains("callback-failed");
        assertThat(running.stop().err())
                .contains("[a] as a cause", "m.a.Mute, which cannot describe itself", "argument");
    }

    @Test
    void survivesAModThatLogsAtTheEndOfItsStack() {
        home.add(mod("a").members("""
                        void dive(ModContext mod) {
                            try { dive(mod); } catch (StackOverflowError e) { mod.logger().error("deep", e); }
                        }
                        """)
                .command("dive", "{ dive(mod); return 1; }")
                .onUnload("mod.logger().info(\"still heard\");"));
        Running running = run().ready();

        running.ok("dive");

        assertThat(running.stop().err()).contains("[a] deep", "[a] still heard");
        assertThat(home.file("logs/lamella.log")).content().contains("[a] still heard");
    }

    @Test
    void levelsComeFromTheSettingsAndTheConsole() {
        home.write("lamella.json", "{\"logLevels\": {\"*\": \"WARN\", \"a\": \"debug\"}}");
        String say = "{ mod.logger().debug(\"debug \" + args); System.out.println(\"print \" + args); return 1; }";
        home.add(mod("a").command("a", say), mod("a.b").command("b", say));
        Running running = run().ready();

        Stream.of("a 1", "b 2", "log a off", "log a.b DEBUG", "reload a.b", "a 3", "b 4")
                .forEach(running::ok);

        assertThat(running.ok("log")).isEqualTo("* logs at warn\na logs at off\na.b logs at debug");
        assertThat(running.ask("log nobody info").toString()).contains("no mod named nobody");
        assertThat(running.ask("log a loud").toString()).contains("but got \\\"loud");
        assertThat(running.stop().err())
                .contains("debug [1]", "print [1]", "debug [4]", "print [4]")
                .doesNotContain("[2]", "[3]");
    }

    @Test
    void aFloodIsCutOffAndOthersAreStillHeard() {
        home.add(mod("a").onEnable("""
                        String text = "x".repeat(10_000);
                        for (int i = 0; i < 2_000; i++) { mod.logger().info(text); System.out.print(text); }
                        mod.logger().error("an error");
                        """), mod("b").onEnable("mod.logger().info(\"still heard\");"));

        String log = run().ready().stop().err();

        assertThat(log.length()).isLessThan(5_000_000);
        assertThat(log.lines().filter(line -> line.length() < 500).collect(Collectors.joining()))
                .contains("[a] This mod is flooding the log", "[a] an error", "[b] still heard");
    }

    @Test
    void aLifecycleReportIsHeardOverAFloodOfErrorsAndUsesNoShare() {
        home.add(mod("a").type(
                        "Mute",
                        "class Mute extends RuntimeException { public String getMessage() { throw new Mute(); } }")
                .onDisable("""
                        var lifecycle = org.slf4j.MarkerFactory.getMarker("lamella.lifecycle");
                        String text = "x".repeat(10_000);
                        for (int i = 0; i < 300; i++) mod.logger().error(lifecycle, text);
                        mod.logger().error("within the share");
                        for (int i = 0; i < 300; i++) mod.logger().error(text);
                        mod.logger().error("past the share");
                        mod.logger().error(lifecycle, "readable", new IllegalStateException("boom"));
                        mod.logger().error(lifecycle, "unreadable", new Mute());
                        """));

        String log = run().ready().stop().err();

        assertThat(log.lines().filter(line -> line.length() < 500).collect(Collectors.joining()))
                .contains("[a] within the share", "[a] readable", "boom", "[a] unreadable")
                .doesNotContain("past the share");
    }

    @Test
    void aFloodOfErrorsDoesNotHideThatOnDisableFailed() {
        home.add(mod("a").onEnable("for (int i = 0; i < 300; i++) mod.logger().error(\"x\".repeat(10_000));")
                .onDisable("throw new IllegalStateException(\"not saved\");"));

        run().ready().stop();

        assertThat(home.file("logs/lamella.log"))
                .content()
                .contains("flooding the log", "[a] onDisable failed", "not saved");
    }

    @Test
    void keepsNothingOfAnUnloadedMod() {
        home.add(mod("a").type("Own", "class Own extends Exception {}").onEnable("""
                org.slf4j.LoggerFactory.getLogger(Entry.class).atError().setCause(new Own()).addArgument(this).log("{}");
                mod.logger().error("{}", this, new Own());
                System.out.print(this);
                """));
        Running running = run().ready();

        running.ok("unload a");

        assertThat(running.ask("leaks").get("leaks").toString()).isEqualTo("[]");
    }
}
