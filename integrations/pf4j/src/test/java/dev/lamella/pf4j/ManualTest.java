package dev.lamella.pf4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.Lamella;
import dev.lamella.testkit.ManualPage;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example of the manual. */
class ManualTest {
    @Test
    void theApplicationPrintsItsPluginsGreeting(@TempDir Path home) throws Exception {
        ManualPage page = ManualPage.named("pf4j.md");
        String classPath = System.getProperty("java.class.path");
        List<Path> libraries =
                Stream.of(classPath.split(File.pathSeparator, 0)).map(Path::of).toList();
        Path application = ManualPage.compiled(page.blocks("java").subList(0, 2))
                .against(libraries)
                .writeTo(home.resolve("app.jar"));
        ManualPage.compiled(page.blocks("java").subList(2, 3))
                .against(libraries)
                .against(List.of(application))
                .resource("plugin.properties", page.blocks("properties").get(0))
                .resource("META-INF/extensions.idx", "com.example.hello.Hello")
                .writeTo(home.resolve("plugins/hello.jar"));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        application + File.pathSeparator + classPath,
                        "com.example.app.Main",
                        home.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .isEqualToNormalizingNewlines(page.blocks("text").get(0));
        assertThat(page.blocks("xml").get(0)).contains("<version>" + Lamella.version() + "</version>");
    }
}
