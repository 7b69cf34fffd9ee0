package dev.lamella.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import dev.lamella.core.ModProject;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.context.SpringBootContextLoader;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StringUtils;

/** Starts the application of a {@link SpringModTest}. */
final class ModTestLoader extends SpringBootContextLoader {
    private @Nullable SpringApplication application;

    @Override
    public synchronized ApplicationContext loadContext(MergedContextConfiguration test) throws Exception {
        ModProject project = ModProject.of(test.getTestClass());
        Path work = Files.createTempDirectory("lamella-test-");
        SpringApplication.getShutdownHandlers().add(() -> FileSystemUtils.deleteRecursively(work.toFile()));
        List<String> install = new ArrayList<>(List.of(
                "install", project.packInto(work.resolve("packages")).folder().toString()));
        project.packNeededMods(work.resolve("packages"), List.of()).forEach(mod -> install.add(mod.toString()));

        var loader = new Hiding(test.getTestClass().getClassLoader(), project.classPath());
        application = applicationFor(loader, Files.createDirectory(work.resolve("home")), install);
        Registration contextLoader = ContextLoader.set(loader);
        try (contextLoader) {
            ApplicationContext context = super.loadContext(test);
            context.getBean(Lamella.class).mods().statuses().stream()
                    .flatMap(status -> status.problem().stream())
                    .findFirst()
                    .ifPresent(problem -> {
                        ((ConfigurableApplicationContext) context).close();
                        throw new IllegalStateException(problem.message());
                    });
            return context;
        }
    }

    private static SpringApplication applicationFor(ClassLoader loader, Path home, List<String> install) {
        var application = new SpringApplication(new DefaultResourceLoader(loader));
        LamellaCustomizer installer =
                builder -> builder.offline(install).problems().forEach(problem -> {
                    throw new IllegalStateException(problem.message());
                });
        application.addInitializers(context -> {
            context.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource(
                            "the test's home", Map.of("lamella.home", home.toString(), "lamella.dev", "")));
            context.getBeanFactory().registerSingleton("modInstaller", installer);
        });
        return application;
    }

    @Override
    protected SpringApplication getSpringApplication() {
        return Objects.requireNonNull(application);
    }

    /** Spring finds components, entities, migrations, templates and settings as resources. This class loader leaves out those of the mods. */
    private static final class Hiding extends ClassLoader {
        private final List<String> roots;

        Hiding(ClassLoader parent, List<Path> hidden) {
            super(parent);
            roots = hidden.stream().map(path -> path.toUri().getPath()).toList();
        }

        @Override
        public @Nullable URL getResource(String name) {
            return visible(name).findFirst().orElse(null);
        }

        @Override
        public Enumeration<URL> getResources(String name) {
            return Collections.enumeration(visible(name).toList());
        }

        private Stream<URL> visible(String name) {
            return getParent().resources(name).filter(url -> {
                String path = StringUtils.uriDecode(url.getPath().replaceFirst("^file:", ""), UTF_8);
                return roots.stream().noneMatch(path::startsWith);
            });
        }
    }
}
