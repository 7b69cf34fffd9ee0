package dev.lamella.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Mod;
import dev.lamella.api.ModRefusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.boot.cloud.CloudPlatform;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;

/**
 * A mod's own {@code application.properties} and {@code application.yml}, with their variants for profiles. Each list has the
 * strongest first.
 *
 * @param overrides those of its {@code config/} folder, which beat the application's properties
 * @param defaults those of its jar, which the application's properties beat
 */
record ModProperties(List<PropertySource<?>> overrides, List<PropertySource<?>> defaults) {

    private interface Folder {
        Optional<byte[]> read(String name) throws IOException;
    }

    /** @throws ModRefusal naming the file, if one is malformed */
    static ModProperties read(Mod mod, ModJar jar, Environment host) {
        Path config = mod.modDir().resolve("config");
        Folder folder = name -> Files.exists(config.resolve(name))
                ? Optional.of(Files.readAllBytes(config.resolve(name)))
                : Optional.empty();
        return new ModProperties(readAll("config/", folder, host), readAll("its jar's ", jar::read, host));
    }

    private static List<PropertySource<?>> readAll(String label, Folder folder, Environment host) {
        List<String> names = new ArrayList<>(List.of("application"));
        for (String profile :
                host.getActiveProfiles().length > 0 ? host.getActiveProfiles() : host.getDefaultProfiles()) {
            names.add("application-" + profile);
        }
        List<PropertySource<?>> sources = new ArrayList<>();
        for (String name : names) {
            for (String file : List.of(name + ".yaml", name + ".yml", name + ".properties")) {
                try {
                    Optional<byte[]> bytes = folder.read(file);
                    if (bytes.isPresent()) {
                        parse(label + file, bytes.get()).stream()
                                .filter(document -> isActive(document, host))
                                .forEach(document -> sources.add(0, document));
                    }
                } catch (IOException | RuntimeException e) {
                    throw new ModRefusal(label + file + " cannot be read: "
                            + (e instanceof CharacterCodingException ? "it is not UTF-8." : e.getMessage()));
                }
            }
        }
        return sources;
    }

    /** Boot reads a properties file as ISO-8859-1, where editors write UTF-8, so all else is given to it as escapes. */
    private static List<PropertySource<?>> parse(String label, byte[] bytes) throws IOException {
        if (!label.endsWith(".properties")) {
            return new YamlPropertySourceLoader().load(label, new ByteArrayResource(bytes, label));
        }
        var ascii = new StringBuilder();
        UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(bytes))
                .chars()
                .dropWhile(c -> c == '\uFEFF')
                .forEach(c -> ascii.append(c < 128 ? Character.toString(c) : "\\u%04x".formatted(c)));
        return new PropertiesPropertySourceLoader()
                .load(label, new ByteArrayResource(ascii.toString().getBytes(UTF_8), label));
    }

    private static boolean isActive(PropertySource<?> document, Environment host) {
        var binder = new Binder(ConfigurationPropertySources.from(List.of(document)));
        if (binder.bind("spring.config.import", String[].class).isBound()) {
            throw new IllegalArgumentException(
                    "a mod has no spring.config.import. Put those settings into its config/ folder.");
        }
        String[] profiles =
                binder.bind("spring.config.activate.on-profile", String[].class).orElse(null);
        CloudPlatform platform = binder.bind("spring.config.activate.on-cloud-platform", CloudPlatform.class)
                .orElse(null);
        return (profiles == null || host.matchesProfiles(profiles))
                && (platform == null
                        || platform == Objects.requireNonNullElse(CloudPlatform.getActive(host), CloudPlatform.NONE));
    }

    /** Reads only what the mod's own files say. A placeholder in them may name any setting of the environment. */
    Binder binder(Environment environment) {
        List<PropertySource<?>> sources = new ArrayList<>(overrides);
        sources.addAll(defaults);
        return new Binder(
                ConfigurationPropertySources.from(sources), new PropertySourcesPlaceholdersResolver(environment));
    }

    /** The environment of the mod's context. */
    ConfigurableEnvironment around(ConfigurableEnvironment host) {
        var environment = new AbstractEnvironment() {};
        MutablePropertySources sources = environment.getPropertySources();
        overrides.forEach(sources::addLast);
        host.getPropertySources().stream()
                .filter(source -> !ConfigurationPropertySources.isAttachedConfigurationPropertySource(source))
                .forEach(sources::addLast);
        defaults.forEach(sources::addLast);
        environment.setActiveProfiles(host.getActiveProfiles());
        environment.setDefaultProfiles(host.getDefaultProfiles());
        environment.setConversionService(new ApplicationConversionService());
        ConfigurationPropertySources.attach(environment);
        return environment;
    }
}
