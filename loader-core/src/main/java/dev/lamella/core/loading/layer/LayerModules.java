package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.ModContent;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link ModuleFinder} for the modules of one new layer, which also defines that layer. */
final class LayerModules implements ModuleFinder, Function<String, ClassLoader> {
    private final Map<String, ModuleReference> references = new HashMap<>();
    private final Set<String> standIns = new HashSet<>();
    private @Nullable ClassLoader loader;

    void add(ModuleDescriptor descriptor, @Nullable ModContent content) {
        references.put(descriptor.name(), new Reference(descriptor, content));
    }

    /**
     * Adds a module that has no classes. It answers the resolver for packages that really lie in an unnamed module,
     * which a descriptor has no way to name.
     */
    void addStandIn(String name, Set<String> packages) {
        ModuleDescriptor.Builder module = ModuleDescriptor.newModule(name, Set.of(ModuleDescriptor.Modifier.SYNTHETIC));
        for (String exported : packages) {
            module.exports(exported);
        }
        add(module.build(), null);
        standIns.add(name);
    }

    ModuleLayer.Controller define(List<ModuleLayer> parents, @Nullable ClassLoader loader) {
        this.loader = loader;
        List<Configuration> configurations = new ArrayList<>();
        for (ModuleLayer parent : parents) {
            configurations.add(parent.configuration());
        }
        Configuration resolved = Configuration.resolve(this, configurations, ModuleFinder.of(), references.keySet());
        return ModuleLayer.defineModules(resolved, parents, this);
    }

    /** A stand-in gets a loader of its own, so that it claims no package in the loader that has the classes. */
    @Override
    public ClassLoader apply(String module) {
        return loader == null || standIns.contains(module) ? new ClassLoader(null) {} : loader;
    }

    @Override
    public Optional<ModuleReference> find(String name) {
        return Optional.ofNullable(references.get(name));
    }

    @Override
    public Set<ModuleReference> findAll() {
        return Set.copyOf(references.values());
    }

    private static final class Reference extends ModuleReference {
        private final @Nullable ModContent content;

        Reference(ModuleDescriptor descriptor, @Nullable ModContent content) {
            super(descriptor, content == null ? null : content.uri());
            this.content = content;
        }

        /** Only module scanners read a module this way; the loader goes to the {@link ModContent}. */
        @Override
        public ModuleReader open() {
            return new ModuleReader() {
                @Override
                public Optional<URI> find(String name) {
                    return Optional.ofNullable(content)
                            .map(jar -> jar.url(name))
                            .map(url -> URI.create(url.toString()));
                }

                @Override
                public Optional<InputStream> open(String name) throws IOException {
                    return content != null && content.has(name) ? Optional.of(content.open(name)) : Optional.empty();
                }

                @Override
                public Stream<String> list() {
                    return content == null ? Stream.empty() : content.names().stream();
                }

                @Override
                public void close() {}
            };
        }
    }
}
