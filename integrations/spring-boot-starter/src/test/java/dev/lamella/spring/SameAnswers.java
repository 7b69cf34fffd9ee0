package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.ClassPathBeanDefinitionScanner;
import org.springframework.core.io.DefaultResourceLoader;

/**
 * Runs a table of classes and requests twice on a real server: with the classes in the application, and with the classes as its mod.
 * Both must give the answers that the table has.
 */
abstract class SameAnswers extends InAnApplication {
    private record Topic(String title, String classes, List<String> requests) {
        static Topic parse(String text) {
            Map<Boolean, List<String>> lines =
                    text.lines().skip(1).collect(Collectors.partitioningBy(line -> line.startsWith("> ")));
            return new Topic(
                    text.lines().findFirst().orElseThrow(), String.join("\n", lines.get(false)), lines.get(true));
        }
    }

    private List<Topic> topics;

    abstract String table();

    @Override
    List<String> properties() {
        return List.of(
                "management.endpoints.web.exposure.include=*", "management.endpoints.access.default=unrestricted");
    }

    boolean applies(String topic) {
        return !(topic.endsWith("(Boot 4)") && SpringBootVersion.getVersion().startsWith("3."));
    }

    static Path tables() {
        return Path.of(URI.create(SameAnswers.class.getResource("/answers").toString()));
    }

    TestJar feature() throws IOException {
        topics = Stream.of(Files.readString(tables().resolve(table())).split("\n## ", 0))
                .skip(1)
                .map(Topic::parse)
                .filter(topic -> applies(topic.title()))
                .toList();
        return mod("feature", topics.stream().map(Topic::classes).collect(Collectors.joining("\n")))
                .resource("feature/", "");
    }

    @TestFactory
    Stream<DynamicTest> aModAnswersAsTheApplicationWould() throws Exception {
        TestJar feature = feature();
        // The control runs first. It shares Spring's static caches, and would otherwise keep a part of the mod in
        // memory.
        List<List<String>> inApplication = answersInTheApplication(pack(feature));
        install(feature);
        List<List<String>> asMod = answersOf(application);
        return IntStream.range(0, topics.size())
                .mapToObj(i -> dynamicTest(topics.get(i).title(), () -> {
                    assertThat(inApplication.get(i))
                            .as("in the application")
                            .isEqualTo(topics.get(i).requests());
                    assertThat(asMod.get(i)).as("as a mod").isEqualTo(inApplication.get(i));
                }));
    }

    private List<List<String>> answersInTheApplication(Path jar) throws Exception {
        Path classes = unpack(jar, jar.resolveSibling("classes"));
        try (var loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
            var control = new SpringApplication(new DefaultResourceLoader(loader), host());
            control.addInitializers(context -> {
                new ClassPathBeanDefinitionScanner((BeanDefinitionRegistry) context).scan("feature");
                AutoConfigurationPackages.register((BeanDefinitionRegistry) context, "feature");
            });
            Thread thread = Thread.currentThread();
            ClassLoader before = thread.getContextClassLoader();
            thread.setContextClassLoader(loader);
            try (ConfigurableApplicationContext running = control.run(arguments(Stream.of("run=application")))) {
                return answersOf(running);
            } finally {
                thread.setContextClassLoader(before);
            }
        }
    }

    private List<List<String>> answersOf(ConfigurableApplicationContext server) {
        return topics.stream()
                .map(topic ->
                        topic.requests().stream().map(line -> ask(server, line)).toList())
                .toList();
    }

    /** A line of the table, with the server's answer in place of the expected one. */
    private String ask(ConfigurableApplicationContext server, String line) {
        String question = line.substring(0, line.indexOf(" -> "));
        List<String> words = List.of(question.split(" ", 0));
        HttpRequest.Builder request =
                request(server, words.get(3)).method(words.get(2), HttpRequest.BodyPublishers.noBody());
        words.stream().skip(4).forEach(header -> request.headers(header.split("=", 2)));
        HttpResponse<String> response = send(words.get(1).equals("-") ? request : as(words.get(1), request));
        String answer = response.statusCode() == 200 ? response.body() : String.valueOf(response.statusCode());
        String origin = response.headers()
                .firstValue("Access-Control-Allow-Origin")
                .map(" for "::concat)
                .orElse("");
        return question + " -> " + (answer + origin).strip();
    }
}
