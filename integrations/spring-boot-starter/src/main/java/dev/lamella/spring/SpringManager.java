package dev.lamella.spring;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs each mod of the type {@code spring} as a child context of the application, which lasts from its enable to its disable. */
@ModType("spring")
final class SpringManager implements ModManager {
    private final ConfigurableApplicationContext host;
    private final List<ContextFeature> features;
    private final @Nullable ClassLoader hostLoader;
    private final SpringApplication application;

    /** What a version of a mod has run with. A roll-back runs that version again, and must not meet the file that failed the reload. */
    private record Proven(Manifest manifest, ModProperties properties) {}

    /** For each mod, its last two versions, the newest first. */
    private final Map<String, List<Proven>> proven = new ConcurrentHashMap<>();

    SpringManager(ConfigurableApplicationContext host, List<ContextFeature> features) {
        this.host = host;
        this.features = features;
        // The context's own getClassLoader() follows the calling thread, and so would give a mod's.
        this.hostLoader = host.getBeanFactory().getBeanClassLoader();
        this.application = new SpringApplication();
    }

    @Override
    public ModEntry load(ModContext mod) throws IOException {
        var jar = new ModJar(mod);
        IdleGuards.refuseAnnotations(jar, hostLoader);
        propertiesOf(mod, jar);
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
        private @Nullable ModApplicationContext context;

        Entry(ModJar jar) {
            this.jar = jar;
        }

        @Override
        public void onEnable(ModContext mod) throws Exception {
            ModProperties properties = propertiesOf(mod, jar);
            ModApplicationContext child =
                    mod.own(new ModApplicationContext(mod, jar, host, properties.around(host.getEnvironment())));
            ModBeans.register(child);
            features.forEach(feature -> feature.configure(child));
            EventRelay.connect(child, mod.events());
            child.refresh();
            IdleGuards.refuseBeans(child);
            for (ContextFeature feature : features) {
                feature.started(child);
            }
            ModBeans.offerAsServices(child);
            proven.merge(
                    mod.name(),
                    List.of(new Proven(mod.manifest(), properties)),
                    (old, added) -> List.of(added.get(0), old.get(0)));
            context = child;
        }

        @Override
        public void onReady(ModContext mod) {
            if (context != null) {
                context.publishEvent(new ApplicationReadyEvent(application, new String[0], context, null));
            }
        }

        @Override
        public void onDisable(ModContext mod) {
            context = null;
        }
    }
}
