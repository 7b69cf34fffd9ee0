package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import com.google.gson.Gson;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** A home with the engine as it is shipped, a runtime on it, and the log as text. */
abstract class ScriptRuntimeFixture {
    static {
        org.awaitility.Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    }

    final List<String> log = new CopyOnWriteArrayList<>();
    static TestHome home;
    static Lamella lamella;

    @TempDir
    private static Path homes;

    private static Method lastTest;

    private final List<Problem> loadProblems = new ArrayList<>();

    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            String trace = event.getThrowableProxy() == null
                    ? ""
                    : "\n" + ThrowableProxyUtil.asString(event.getThrowableProxy());
            log.add(event.getLevel() + " " + event.getLoggerName() + " " + event.getFormattedMessage() + trace);
        }
    };

    /** The rows of a parameterized test share one runtime, since the engine takes over a second to start. */
    @BeforeEach
    void makeHome(TestInfo info) throws IOException {
        Method test = info.getTestMethod().orElseThrow();
        if (test.equals(lastTest) && lamella != null) {
            for (String name : modsButTheEngine()) {
                lamella.console("unload " + name + " --cascade");
                TestFiles.delete(home.file("mods/" + name));
            }
        } else {
            stop();
            home = new TestHome(Files.createTempDirectory(homes, "work"));
            TestFiles.copy(Path.of("target/mods/js-engine"), home.file("mods/js-engine"));
        }
        lastTest = test;
        appender.start();
        rootLogger().addAppender(appender);
    }

    @AfterEach
    void stopListening() {
        rootLogger().detachAppender(appender);
    }

    @AfterAll
    static void stop() {
        if (lamella != null) {
            lamella.close();
            lamella = null;
            TestFiles.delete(home.dir());
        }
    }

    private static List<String> modsButTheEngine() {
        return Stream.of(home.file("mods").toFile().list())
                .filter(name -> !name.equals("js-engine") && !name.startsWith("."))
                .sorted()
                .toList();
    }

    private static ch.qos.logback.classic.Logger rootLogger() {
        return (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("ROOT");
    }

    void script(String name, String source, String... dependencies) {
        scriptIn(name, "main.js", source, dependencies);
    }

    void scriptIn(String name, String entry, String source, String... dependencies) {
        home.write("mods/" + name + "/" + entry, source);
        home.write(
                "mods/" + name + "/manifest.json",
                new Gson().toJson(Map.of("name", name, "type", "js", "entry", entry, "dependencies", dependencies)));
    }

    /** A statement that registers a command, whose output is the expression. */
    static String command(String name, String expression) {
        return "mod.commands().register('" + name + "', 'A test command', args => " + expression + ");";
    }

    void start() {
        if (lamella == null) {
            lamella = Lamella.at(home.dir()).start();
        } else {
            modsButTheEngine()
                    .forEach(name ->
                            loadProblems.addAll(lamella.mods().load(name).join().problems()));
        }
    }

    /** The output of a command that is the expression, in a script that is alone. */
    String evaluate(String expression) {
        script("a", command("a", expression));
        start();
        assertThat(lamella.mods().statuses())
                .allMatch(status -> status.problem().isEmpty());
        return ask("a");
    }

    String ask(String line) {
        Reply reply = lamella.commands().execute(line);
        assertThat(reply.problems()).isEmpty();
        return reply.output();
    }

    Problem refusal(String line) {
        Reply reply = lamella.commands().execute(line);
        assertThat(reply.problems()).isNotEmpty();
        return reply.problems().get(0);
    }

    Problem problemOf(String mod) {
        return lamella.mods().statuses().stream()
                .filter(status -> status.name().equals(mod))
                .findFirst()
                .flatMap(ModStatus::problem)
                .or(() -> loadProblems.stream()
                        .filter(problem -> problem.mod().equals(mod))
                        .findFirst())
                .orElseThrow();
    }

    /** The messages that scripts have logged with {@code console.log}. */
    List<String> printed(String mod) {
        String prefix = "INFO mod." + mod + " ";
        return log.stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    String awaitLog(String text) {
        return await().until(
                        () -> log.stream().filter(line -> line.contains(text)).findFirst(), Optional::isPresent)
                .orElseThrow();
    }

    void awaitNoLeaks() {
        await().untilAsserted(() -> assertThat(lamella.mods().leaks()).isEmpty());
    }
}
