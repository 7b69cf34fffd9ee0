package dev.lamella.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Outcome;
import dev.lamella.api.ProbationEvent;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** Reloads and installs {@link SoakedMods} in a Spring Boot application, while other threads use them in every way. */
@Timeout(value = 3, unit = TimeUnit.HOURS)
class SoakIT {
    private static final int UPDATES = Integer.getInteger("stress.reloads", 100);

    /** An update of an engine, of {@code arena} or of {@code store} takes the mods bound to it along. */
    private static final List<String> OFTEN =
            List.of("store", "script", "plugin", "arena-rules", "web", "front", "arena", "queue");

    /** These take long, so each has one turn in a hundred. */
    private static final List<String> SELDOM = List.of("js-engine", "game-engine", "ledger");

    @EnableAutoConfiguration
    static class Application {}

    @TempDir
    Path work;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<WeakReference<ClassLoader>> replaced = new ArrayList<>();
    private final AtomicLong calls = new AtomicLong();
    private Lamella lamella;
    private int builds;

    @Test
    void noCallFailsAndNothingIsLeftBehind() {
        var home = new TestHome(work);
        SoakedMods.addTo(home);
        TestFiles.copy(home.file("mods"), work.resolve("packages"));
        try (var application = SpringApplication.run(
                Application.class,
                "--lamella.home=" + home.dir(),
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--server.tomcat.threads.max=2",
                "--server.tomcat.threads.min-spare=2",
                "--logging.level.root=warn")) {
            lamella = application.getBean(Lamella.class);
            Map<ProbationEvent.Step, Integer> probations = new ConcurrentHashMap<>();
            lamella.events().on(ProbationEvent.class, event -> probations.merge(event.step(), 1, Integer::sum));
            List<Runnable> users = users(application.getEnvironment().getProperty("local.server.port"));

            // The first updates load the runtime's and the JDK's own classes.
            underLoad(users, Math.max(3 * OFTEN.size() + SELDOM.size(), UPDATES / 20));
            settle();
            Footprint before = Footprint.now();
            int copies = TestFiles.under(home.file(".lamella/copies")).size();
            calls.set(0);
            underLoad(users, UPDATES);
            settle();

            eventually(() -> assertThat(lamella.console("backlog").output()).isEqualTo("0"));
            assertThat(probations)
                    .containsKey(ProbationEvent.Step.STARTED)
                    .doesNotContainKeys(ProbationEvent.Step.ROLLED_BACK, ProbationEvent.Step.FAILED);
            eventually(() -> Footprint.now().assertNoLargerThan(before));
            assertThat(TestFiles.under(home.file(".lamella/copies"))).hasSize(copies);
            System.out.printf(
                    "%d updates beside %d rounds of calls left no old loader%n  before: %s%n  after:  %s%n  probations: %s%n",
                    UPDATES, calls.get(), before, Footprint.now(), probations);
        }
    }

    /** What each thread does again and again. The handles are kept from the start. */
    private List<Runnable> users(String port) {
        LongSupplier counter = lamella.services().find(LongSupplier.class).orElseThrow();
        IntSupplier script = lamella.services().find(IntSupplier.class).orElseThrow();
        Greeting extension = lamella.services().find(Greeting.class).orElseThrow();
        HttpRequest page = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/page"))
                .build();
        var counted = new AtomicLong();
        return List.of(
                () -> {
                    assertThat(counter.getAsLong()).isEqualTo(counted.incrementAndGet());
                    assertThat(script.getAsInt()).isPositive();
                    assertThat(extension.text()).isEqualTo("hello");
                    assertThat(lamella.events()
                                    .publish(new StringBuilder())
                                    .toString()
                                    .split(";", 0))
                            .containsExactlyInAnyOrderElementsOf(SoakedMods.LISTENERS);
                },
                () -> SoakedMods.COMMANDS.forEach(command -> {
                    Reply reply = lamella.console(command);
                    assertThat(reply.problems()).isEmpty();
                    assertThat(reply.output()).isNotBlank().doesNotStartWith("threw");
                }),
                () -> assertThat(http.sendAsync(page, HttpResponse.BodyHandlers.ofString())
                                .join()
                                .body())
                        .isEqualTo("{\"title\":\"open\"}"));
    }

    private void underLoad(List<Runnable> users, int updates) {
        var done = new AtomicBoolean();
        List<CompletableFuture<Void>> load = users.stream()
                .map(user -> CompletableFuture.runAsync(
                        () -> {
                            for (; !done.get(); calls.incrementAndGet()) {
                                user.run();
                                LockSupport.parkNanos(5_000_000);
                            }
                        },
                        job -> new Thread(job, "user").start()))
                .toList();
        try {
            for (int i = 0; i < updates && load.stream().noneMatch(CompletableFuture::isDone); i++) {
                update(i % 100 < SELDOM.size() ? SELDOM.get(i % 100) : OFTEN.get(i % OFTEN.size()), i % 3 == 0);
            }
        } finally {
            done.set(true);
        }
        load.forEach(CompletableFuture::join);
    }

    private void update(String mod, boolean byInstall) {
        replaced.add(new WeakReference<>(lamella.mods().find(mod).orElseThrow().classLoader()));
        Path folder = work.resolve("packages").resolve(mod);
        Path file = Files.exists(folder) ? folder : Path.of(folder + ".jar");
        if (byInstall) {
            // The package that is installed already would restart nothing.
            stamp(file);
        }
        Outcome outcome = byInstall
                ? lamella.mods().install(List.of(file)).join()
                : lamella.mods().reload(mod).join();
        assertThat(outcome.problems()).isEmpty();
        assertThat(lamella.console("arena-match").problems()).isEmpty();
    }

    private void stamp(Path file) {
        String build = "build " + ++builds;
        if (Files.isDirectory(file)) {
            TestFiles.write(file.resolve("build.txt"), build);
            return;
        }
        try (FileSystem jar = FileSystems.newFileSystem(file)) {
            Files.writeString(jar.getPath("build.txt"), build);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JDK drops the stale entries of its weak tables only when they are next used, after a collection. */
    private void settle() {
        awaitNoOldCode();
        OFTEN.forEach(mod -> update(mod, false));
        awaitNoOldCode();
    }

    private void awaitNoOldCode() {
        try {
            eventually(() -> assertThat(lamella.mods().leaks()).isEmpty());
        } catch (RuntimeException e) {
            throw new AssertionError(lamella.console("leaks --trace").output(), e);
        }
        assertThat(replaced).allMatch(loader -> loader.refersTo(null));
        replaced.clear();
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread().atMost(Duration.ofSeconds(40)).untilAsserted(assertion);
    }
}
