package dev.lamella.pf4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Mods;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pf4j.update.DefaultUpdateRepository;
import org.pf4j.update.UpdateManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** The libraries that PF4J's users add to it, with only their manager replaced. */
class CompanionsTest {
    private static final List<Path> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator, 0))
            .map(Path::of)
            .toList();

    @TempDir
    Path work;

    private static TestJar springPlugin(String version) {
        return new TestJar()
                .against(CLASS_PATH)
                .source("wired.Main", """
                        import org.springframework.context.annotation.*;
                        public class Main extends org.pf4j.spring.SpringPlugin {
                            public Main(org.pf4j.PluginWrapper wrapper) { super(wrapper); }
                            protected org.springframework.context.ApplicationContext createApplicationContext() {
                                var context = new AnnotationConfigApplicationContext();
                                context.setClassLoader(getWrapper().getPluginClassLoader());
                                context.register(Beans.class);
                                context.refresh();
                                return context;
                            }
                            public record Words(String text) {}
                            @Configuration public static class Beans { @Bean public Words words() { return new Words("%s"); } }
                            @org.pf4j.Extension public static class Hello implements dev.lamella.pf4j.Greeting {
                                @org.springframework.beans.factory.annotation.Autowired Words words;
                                public String text() { return words.text(); }
                            }
                        }""".formatted(version))
                .resource("META-INF/extensions.idx", "wired.Main$Hello")
                .resource("plugin.properties", "plugin.id=wired\nplugin.class=wired.Main\nplugin.version=" + version);
    }

    @Test
    void aSpringPluginsBeanFollowsAnUpdateAndTheOldVersionIsCollected() {
        springPlugin("1.0.0").writeTo(work.resolve("plugins/wired.jar"));
        try (var application = new AnnotationConfigApplicationContext()) {
            application.registerBean(
                    LamellaSpringPluginManager.class, () -> new LamellaSpringPluginManager(work.resolve("plugins")));
            application.refresh();
            Collection<Greeting> beans =
                    application.getBeansOfType(Greeting.class).values();
            assertThat(beans).extracting(Greeting::text).containsExactly("host", "1.0.0");

            Mods mods = application
                    .getBean(LamellaSpringPluginManager.class)
                    .lamella()
                    .mods();
            for (String version : List.of("2.0.0", "3.0.0")) {
                assertThat(mods.install(List.of(springPlugin(version).writeTo(work.resolve(version + ".jar"))))
                                .join()
                                .problems())
                        .isEmpty();
                assertThat(beans).extracting(Greeting::text).containsExactly("host", version);
            }

            try {
                await().until(() -> mods.leaks().isEmpty());
            } catch (org.awaitility.core.ConditionTimeoutException e) {
                throw new AssertionError(
                        application
                                .getBean(LamellaSpringPluginManager.class)
                                .lamella()
                                .console("leaks --trace")
                                .output(),
                        e);
            }
        }
    }

    @Test
    void theUpdateManagerInstallsUpdatesAndUninstalls() throws IOException {
        List<String> releases = new ArrayList<>();
        for (String version : List.of("1.0.0", "1.1.0")) {
            Path jar = springPlugin(version).writeTo(work.resolve("store/wired-" + version + ".jar"));
            releases.add(
                    "{\"version\": \"%s\", \"date\": \"2024-01-01\", \"url\": \"%s\"}".formatted(version, jar.toUri()));
        }
        TestFiles.write(work.resolve("store/plugins.json"), "[{\"id\": \"wired\", \"releases\": " + releases + "}]");
        Path plugins = Files.createDirectory(work.resolve("plugins"));
        try (var manager = new LamellaPluginManager(plugins)) {
            var updates = new UpdateManager(
                    manager,
                    List.of(new DefaultUpdateRepository(
                            "store", work.resolve("store").toUri().toURL())));

            assertThat(updates.installPlugin("wired", "1.0.0")).isTrue();
            assertThat(updates.updatePlugin("wired", "1.1.0")).isTrue();
            assertThat(manager.getStartedPlugins())
                    .extracting(plugin -> plugin.getDescriptor().getVersion())
                    .containsExactly("1.1.0");
            assertThat(updates.uninstallPlugin("wired")).isTrue();
        }
        assertThat(plugins.toFile().list()).noneMatch(name -> name.startsWith("wired"));
    }
}
