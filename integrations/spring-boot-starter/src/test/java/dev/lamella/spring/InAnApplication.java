package dev.lamella.spring;

import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.core.Lamella;
import dev.lamella.spring.host.HostApplication;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A real application on a loopback port for each test class, into which the tests install mods. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InAnApplication {
    static final List<Path> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator, 0))
            .map(Path::of)
            .toList();

    /** The package of {@code HealthIndicator} in the version of Boot that the tests run on. */
    static final String HEALTH = new HealthApi(InAnApplication.class.getClassLoader()).indicator.getPackageName();

    private static final String IMPORTS = Stream.of(
                            "java.util",
                            "java.util.concurrent",
                            "dev.lamella.api",
                            "dev.lamella.spring",
                            "dev.lamella.spring.host.api",
                            "dev.lamella.spring.guarded.api",
                            "dev.lamella.spring.clinic.api",
                            "jakarta.persistence",
                            "java.lang.annotation",
                            "org.springframework.beans.factory.annotation",
                            "jakarta.annotation.security",
                            "jakarta.validation",
                            "jakarta.validation.constraints",
                            "org.springframework.boot.context.properties",
                            "org.springframework.context.annotation",
                            "org.springframework.context.event",
                            "org.springframework.jdbc.core",
                            "org.springframework.scheduling.annotation",
                            "org.springframework.security.access.prepost",
                            "org.springframework.security.access.annotation",
                            "org.springframework.security.core.annotation",
                            "org.springframework.stereotype",
                            "org.springframework.transaction.annotation",
                            "org.springframework.validation.annotation",
                            "org.springframework.web.bind.annotation",
                            "org.springframework.web.servlet.config.annotation")
                    .map(name -> "import " + name + ".*;")
                    .collect(Collectors.joining())
            + "import org.springframework.data.jpa.repository.JpaRepository; import org.springframework.context.annotation.Configuration; import org.springframework.context.event.EventListener;";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Path work;
    Path home;
    ConfigurableApplicationContext application;
    Lamella lamella;

    Class<?> host() {
        return HostApplication.class;
    }

    List<String> properties() {
        return List.of();
    }

    /** The text of {@code lamella.json}. */
    String settings() {
        return "{}";
    }

    @BeforeAll
    void startApplication(@TempDir Path dir) throws IOException {
        work = dir;
        home = Files.createDirectories(dir.resolve("home"));
        TestFiles.write(home.resolve("lamella.json"), settings());
        application = SpringApplication.run(
                host(),
                arguments(
                        Stream.of(
                                "run=mod",
                                "lamella.home=" + home,
                                "lamella.share=dev.lamella.spring.host.api,dev.lamella.spring.guarded.api,dev.lamella.spring.clinic.api")));
        lamella = application.getBean(Lamella.class);
    }

    String[] arguments(Stream<String> more) {
        Stream<String> usual = Stream.of("server.address=127.0.0.1", "server.port=0", "spring.main.banner-mode=off");
        return Stream.of(usual, more, properties().stream())
                .flatMap(some -> some.map("--"::concat))
                .toArray(String[]::new);
    }

    /** Whatever a test has done, none of its mods stays in memory. */
    @AfterEach
    void removeMods() throws IOException {
        List<String> names =
                lamella.mods().statuses().stream().map(ModStatus::name).toList();
        if (!names.isEmpty()) {
            assertThat(lamella.mods().remove(names, true).join().problems()).isEmpty();
        }
        awaitNoLeak();
    }

    void awaitNoLeak() {
        try {
            await().atMost(Duration.ofSeconds(60))
                    .pollInterval(Duration.ofMillis(400))
                    .until(() -> lamella.mods().leaks().isEmpty());
        } catch (org.awaitility.core.ConditionTimeoutException e) {
            throw new AssertionError(lamella.console("leaks --trace").output(), e);
        }
    }

    @AfterAll
    void stopApplication() {
        application.close();
    }

    /** A mod whose one source file has these classes. */
    static TestJar mod(String name, String classes, String... dependencies) {
        String needs = Stream.of(dependencies)
                .map(other -> "{\"name\": \"" + other + "\"}")
                .collect(Collectors.joining(","));
        return new TestJar()
                .against(CLASS_PATH)
                .source(name.replace("-", "") + ".Classes", IMPORTS + classes + " class Classes {}")
                .resource(
                        "manifest.json",
                        "{\"name\": \"%s\", \"type\": \"spring\", \"dependencies\": [%s]}".formatted(name, needs));
    }

    static TestJar overlapping(String name, String classes) {
        return mod(name, classes)
                .resource(
                        "manifest.json", "{\"name\": \"%s\", \"type\": \"spring\", \"overlap\": true}".formatted(name));
    }

    Path pack(TestJar mod) {
        return mod.writeTo(work.resolve(UUID.randomUUID().toString()).resolve("mod.jar"));
    }

    static Path unpack(Path jar, Path folder) {
        TestFiles.unzip(jar, folder);
        return folder;
    }

    /** The problems of an install, as one text. */
    String tryToInstall(TestJar mod) {
        return lamella.mods().install(List.of(pack(mod))).join().problems().stream()
                .map(Problem::message)
                .collect(Collectors.joining("\n"));
    }

    void install(TestJar mod) {
        assertThat(tryToInstall(mod)).isEmpty();
    }

    HttpRequest.Builder request(String path) {
        return request(application, path);
    }

    static HttpRequest.Builder request(ConfigurableApplicationContext server, String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port") + path));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** The body of a 200, or else the status. */
    String answer(HttpRequest.Builder request) {
        HttpResponse<String> response = send(request);
        return response.statusCode() == 200 ? response.body() : String.valueOf(response.statusCode());
    }

    String get(String path) {
        return answer(request(path));
    }

    String get(String path, String user) {
        return answer(as(user, request(path)));
    }

    static HttpRequest.Builder as(String user, HttpRequest.Builder request) {
        return request.header(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8)));
    }

    String post(String path, String json) {
        return answer(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json)));
    }
}
