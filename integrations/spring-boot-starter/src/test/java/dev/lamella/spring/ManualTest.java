package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.core.Lamella;
import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestFiles;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example of the manual as an IDE would, in an application that has the web starter alone. */
class ManualTest {
    @Test
    void theShopGivesTheAnswersShown(@TempDir Path work) throws Exception {
        ManualPage page = ManualPage.named("spring.md");
        List<Path> libraries = InAnApplication.CLASS_PATH.stream()
                .filter(
                        path -> !path.getFileName()
                                .toString()
                                .matches(
                                        ".*(security|jdbc|jpa|hibernate|flyway|liquibase|springdoc|-orm|-aspects|-sql|-tx|transaction|persistence|validat|actuator|health|metrics|restclient|aspectj|thymeleaf|spring-data|test-classes).*"))
                .toList();
        Path shop = ManualPage.compiled(page.blocks("java").subList(0, 2))
                .against(libraries)
                .writeTo(work.resolve("shop.jar"));
        InAnApplication.unpack(shop, work.resolve("classes"));
        TestFiles.write(
                work.resolve("classes/application.properties"),
                page.blocks("properties").get(0));
        ManualPage.compiled(page.blocks("java").subList(2, 3))
                .against(libraries)
                .against(List.of(shop))
                .resource("manifest.json", page.blocks("json").get(0))
                .writeTo(work.resolve("home/mods/sale.jar"));
        Path log = work.resolve("log");
        String classPath = Stream.concat(Stream.of(work.resolve("classes")), libraries.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        "com.example.shop.Shop",
                        "--server.address=127.0.0.1",
                        "--server.port=0")
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> !process.isAlive() || Files.readString(log).contains("Started Shop"));
            Matcher port = Pattern.compile("started on port (\\d+)").matcher(Files.readString(log));
            assertThat(port.find()).as(Files.readString(log)).isTrue();
            List<String> lines = page.blocks("text").get(0).lines().toList();
            for (int i = 0; i < lines.size(); i += 2) {
                var request = HttpRequest.newBuilder(
                                URI.create(lines.get(i).replace("GET ", "http://127.0.0.1:" + port.group(1))))
                        .build();
                assertThat(HttpClient.newHttpClient()
                                .send(request, HttpResponse.BodyHandlers.ofString())
                                .body())
                        .as(Files.readString(log))
                        .isEqualTo(lines.get(i + 1));
            }
        } finally {
            process.destroy();
            process.waitFor();
        }
        assertThat(page.blocks("xml").get(0)).contains("<version>" + Lamella.version() + "</version>");
    }
}
