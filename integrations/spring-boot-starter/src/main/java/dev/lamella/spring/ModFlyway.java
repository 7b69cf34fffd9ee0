package dev.lamella.spring;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.api.logging.LogFactory;
import org.flywaydb.core.api.migration.JavaMigration;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.util.AntPathMatcher;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Has a mod's Flyway read the mod's entry jar alone. Flyway would otherwise search the mod's whole class path, and run the migrations in
 * the application's libraries a second time.
 */
record ModFlyway(ModApplicationContext context) implements BeanPostProcessor {
    static void complete(ModApplicationContext context) {
        context.getBeanFactory().addBeanPostProcessor(new ModFlyway(context));
        // Flyway's logging keeps the configuration that it has last used, and with that the mod's class loader.
        context.afterClose(() -> LogFactory.setConfiguration(Flyway.configure(context.libraries.host())));
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (!(bean instanceof Flyway flyway) || context.isDeclaredByTheMod(name)) {
            return bean;
        }
        Configuration settings = flyway.getConfiguration();
        var paths = new AntPathMatcher();
        List<String> files = context.jar.names().stream()
                .filter(file -> Stream.of(settings.getLocations())
                        .anyMatch(location -> paths.match(MigrationFeature.pathOf(location.toString()) + "/**", file)))
                .toList();
        List<Class<? extends JavaMigration>> classes = new ArrayList<>();
        for (Class<? extends JavaMigration> type : context.mod.types().implementing(JavaMigration.class)) {
            if (!Modifier.isAbstract(type.getModifiers())
                    && files.contains(ClassUtils.convertClassNameToResourcePath(type.getName()) + ".class")) {
                classes.add(type);
            }
        }
        List<LoadableResource> scripts = files.stream()
                .<LoadableResource>map(file -> new Script(context.jar, file, settings.getEncoding()))
                .toList();
        return Flyway.configure(context.mod.classLoader())
                .configuration(settings)
                .resourceProvider(new Scripts(scripts))
                .javaMigrationClassProvider(() -> classes)
                .load();
    }

    private record Scripts(List<LoadableResource> all) implements ResourceProvider {
        @Override
        public @Nullable LoadableResource getResource(String name) {
            return all.stream()
                    .filter(script -> script.getRelativePath().equals(name))
                    .findFirst()
                    .orElse(null);
        }

        @Override
        public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
            return all.stream()
                    .filter(script -> script.getFilename().startsWith(prefix)
                            && Stream.of(suffixes)
                                    .anyMatch(suffix -> StringUtils.endsWithIgnoreCase(script.getFilename(), suffix)))
                    .toList();
        }
    }

    private static final class Script extends LoadableResource {
        private final ModJar jar;
        private final String path;
        private final Charset encoding;

        Script(ModJar jar, String path, Charset encoding) {
            this.jar = jar;
            this.path = path;
            this.encoding = encoding;
        }

        @Override
        public Reader read() {
            try {
                return new InputStreamReader(
                        new ByteArrayInputStream(jar.read(path).orElseThrow()), encoding.newDecoder());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public String getAbsolutePath() {
            return path;
        }

        @Override
        public String getAbsolutePathOnDisk() {
            return path;
        }

        @Override
        public String getFilename() {
            return path.substring(path.lastIndexOf('/') + 1);
        }

        @Override
        public String getRelativePath() {
            return path;
        }
    }
}
