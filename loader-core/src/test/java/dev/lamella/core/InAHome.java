package dev.lamella.core;

import static dev.lamella.core.OutcomeAssert.assertOutcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** A test with a home of its own, a runtime in it once started, and the text of what is logged. */
@Timeout(120)
abstract class InAHome {
    static final String BOOM = "throw new IllegalStateException(\"boom\");";

    @TempDir
    Path work;

    TestHome home;
    Lamella lamella;
    final List<String> log = new CopyOnWriteArrayList<>();

    private final ch.qos.logback.classic.Logger root = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("ROOT");
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            String thrown = event.getThrowableProxy() == null
                    ? ""
                    : ": " + event.getThrowableProxy().getMessage();
            log.add(event.getLoggerName() + " " + event.getFormattedMessage() + thrown);
        }
    };

    @BeforeEach
    final void makeHome() {
        home = new TestHome(work);
        appender.start();
        root.addAppender(appender);
    }

    @AfterEach
    final void stop() {
        if (lamella != null) {
            lamella.close();
        }
        root.detachAppender(appender);
    }

    LamellaBuilder builder() {
        return Lamella.at(home.dir());
    }

    void start() {
        lamella = builder().start();
    }

    void restart() {
        lamella.close();
        start();
    }

    void timeout(double seconds) {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": " + seconds + "}");
    }

    /** Runs a console line that must succeed, and returns its output. */
    String run(String line) {
        Reply reply = lamella.console(line);
        assertThat(reply.problems()).as(line).isEmpty();
        return reply.output();
    }

    OutcomeAssert refused(String line, Code code) {
        return assertOutcome(lamella.console(line)).isRefused(code);
    }

    /** Each mod as {@code name=state}, by name. */
    String states() {
        return lamella.mods().statuses().stream()
                .map(status -> status.name() + "=" + status.state().id())
                .sorted()
                .collect(Collectors.joining(" "));
    }

    OutcomeAssert problemOf(String mod) {
        return assertOutcome(lamella.mods().statuses().stream()
                .filter(status -> status.name().equals(mod))
                .flatMap(status -> status.problem().stream())
                .toList());
    }

    /** What {@code check} says of one mod. */
    OutcomeAssert checked(String mod) {
        return assertOutcome(builder().check().problems().stream()
                .filter(problem -> problem.mod().equals(mod))
                .toList());
    }

    WeakReference<ClassLoader> loaderOf(String mod) {
        return new WeakReference<>(lamella.mods().find(mod).orElseThrow().classLoader());
    }

    static void awaitCollected(Reference<?> reference) {
        eventually(() -> {
            System.gc();
            assertThat(reference.refersTo(null)).as("collected").isTrue();
        });
    }

    static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(30))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion);
    }

    void awaitLogged(String... words) {
        eventually(() -> assertThat(log).anySatisfy(line -> assertThat(line).contains(words)));
    }

    void awaitTraced(String line) {
        eventually(() -> assertThat(home.wholeTrace()).contains(line));
    }

    /** The runtime's private copies. */
    List<Path> copies() {
        return TestFiles.under(home.file(".lamella/copies"));
    }

    /** Java that waits, whatever interrupts it, until the test calls {@link #release} or is over. */
    String hang(String signal) {
        String path = work.resolve(signal).toString().replace("\\", "\\\\");
        return "for (Path signal = Path.of(\"" + path
                + "\"); !Files.exists(signal) && Files.exists(signal.getParent()); )"
                + " { Thread.interrupted(); java.util.concurrent.locks.LockSupport.parkNanos(5_000_000); }";
    }

    void release(String signal) {
        TestFiles.write(work.resolve(signal), "");
    }
}
