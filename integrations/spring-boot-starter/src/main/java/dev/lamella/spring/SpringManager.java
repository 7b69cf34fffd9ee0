package dev.lamella.spring;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.DefaultApplicationArguments;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.stereotype.Component;

/** Runs each mod of the type {@code spring} as a child context of the application, which lasts from its enable to its disable. */
@ModType(SpringManager.TYPE)
final class SpringManager implements ModManager {
    static final String TYPE = "spring";

    private final ConfigurableApplicationContext host;
    private final List<ContextFeature> features;
    private final HostLibraries libraries;
    private final SpringApplication application;

    /** What a version of a mod has run with. A roll-back runs that version again, and must not meet the file that failed the reload. */
    private record Proven(Manifest manifest, ModProperties properties) {}

    /** For each mod, its last two versions, the newest first. */
    private final Map<String, List<Proven>> proven = new ConcurrentHashMap<>();

    SpringManager(ConfigurableApplicationContext host, HostLibraries libraries, List<ContextFeature> features) {
        this.host = host;
        this.features = features;
        this.libraries = libraries;
        this.application = new SpringApplication();
    }

    /** Warns of a mod that has components but lacks the type, and has no entry that could run them in a way of its own. */
    static void warnOfMissingType(ModContext mod) {
        if (mod.manifest().isNative()
                && mod.types().implementing(ModEntry.class).isEmpty()) {
            mod.types().annotatedWith(Component.class).stream()
                    .findFirst()
                    .ifPresent(type -> mod.logger()
                            .warn(
                                    "{} is a Spring component, but never runs. Add \"type\": \"spring\" to the manifest.",
                                    type.getName()));
        }
    }

    @Override
    public Optional<ClassLoader> libraries() {
        return Optional.of(libraries);
    }

    @Override
    public ModEntry load(ModContext mod) throws IOException {
        var jar = new ModJar(mod);
        IdleGuards.refuseAnnotations(jar, mod.classLoader(), libraries.host());
        UnsupportedParts.refuseAnnotations(jar, mod.classLoader());
        propertiesOf(mod, jar);
        features.forEach(feature -> feature.loaded(mod));
        return new Entry(jar);
    }

    @SuppressWarnings("ReferenceEquality") // Only a restart of the same code has the same object.
    private ModProperties propertiesOf(ModContext mod, ModJar jar) {
        return proven.getOrDefault(mod.name(), List.of()).stream()
                .filter(version -> version.manifest() == mod.manifest())
                .map(Proven::properties)
                .findFirst()
                .orElseGet(() -> ModProperties.read(mod, jar, host.getEnvironment()));
    }

    private final class Entry implements ModEntry {
        private final ModJar jar;
        private volatile @Nullable ModApplicationContext running;

        Entry(ModJar jar) {
            this.jar = jar;
        }

        @Override
        public void onEnable(ModContext mod) throws Exception {
            ModProperties properties = propertiesOf(mod, jar);
            ModApplicationContext child = mod.own(new ModApplicationContext(mod, jar, host, libraries, properties));
            ModBeans.register(child);
            features.forEach(feature -> feature.configure(child));
            child.afterOwnConfiguration(() -> {
                var configurations = new AutoConfigurations(child);
                features.forEach(feature -> feature.autoConfigure(child, configurations));
                configurations.run();
            });
            EventRelay.connect(child, mod.events(), libraries);
            child.refresh();
            IdleGuards.refuseBeans(child);
            UnsupportedParts.refuseControllers(child);
            IdleGuards.refuseCopiedAnnotations(child, jar, libraries.host());
            for (ContextFeature feature : features) {
                feature.started(child);
            }
            ModBeans.offerAsServices(child);
            finishStart(child);
            running = child;
            proven.merge(
                    mod.name(),
                    List.of(new Proven(mod.manifest(), properties)),
                    (old, added) -> List.of(added.get(0), old.get(0)));
        }

        @Override
        public void onReady(ModContext mod) {
            ModApplicationContext context = Objects.requireNonNull(running);
            features.forEach(feature -> feature.ready(context));
        }

        @Override
        public void checkHealth(ModContext mod) {
            ModApplicationContext context = running;
            if (context != null) {
                features.forEach(feature -> feature.checkHealth(context));
            }
        }

        @Override
        public void onDisable(ModContext mod) {
            running = null;
        }

        /** As Boot ends the start of an application, where a failure fails it too. */
        private void finishStart(ModApplicationContext child) throws Exception {
            var arguments = new DefaultApplicationArguments();
            DefaultListableBeanFactory beans = child.getDefaultListableBeanFactory();
            List<String> runners = Stream.<Class<?>>of(ApplicationRunner.class, CommandLineRunner.class)
                    .flatMap(type -> Stream.of(beans.getBeanNamesForType(type)))
                    .distinct()
                    .sorted(Comparator.comparingInt(name -> ModBeans.orderOf(beans, name)))
                    .toList();
            for (String name : runners) {
                if (beans.getBean(name) instanceof ApplicationRunner runner) {
                    runner.run(arguments);
                }
                if (beans.getBean(name) instanceof CommandLineRunner runner) {
                    runner.run();
                }
            }
            child.publishEvent(new ApplicationReadyEvent(application, new String[0], child, null));
        }
    }
}
