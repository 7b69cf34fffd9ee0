package dev.lamella.pf4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.jar.Attributes;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.Plugin;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginRuntimeException;

/**
 * What a plugin says about itself. It travels from the format to the manager as the {@code extraInfo} of the mod's manifest.
 *
 * @param values by the keys of {@code plugin.properties}, without the blank ones
 */
record Descriptor(Map<String, String> values) {
    static final String PROPERTIES = "plugin.properties";

    /** The files that may have a descriptor, in the order in which they are tried. */
    static final List<String> FILES = List.of(PROPERTIES, "META-INF/MANIFEST.MF", "classes/META-INF/MANIFEST.MF");

    private static final List<String> KEYS = List.of(
            "id", "version", "class", "description", "provider", "dependencies", "requires", "license", "overlap");

    /** Reads {@code plugin.properties} or a jar's manifest. */
    static Descriptor read(String file, byte[] bytes) throws IOException {
        String text = new String(bytes, UTF_8);
        boolean hasMark = text.startsWith("\uFEFF");
        UnaryOperator<@Nullable String> lookUp;
        if (file.equals(PROPERTIES)) {
            var properties = new Properties();
            properties.load(new StringReader(hasMark ? text.substring(1) : text));
            lookUp = key -> properties.getProperty("plugin." + key);
        } else {
            // A line may be wrapped inside a character, so the bytes stay as they are. The JDK drops a last line that
            // has no end.
            byte[] ended = Arrays.copyOf(bytes, bytes.length + 1);
            ended[bytes.length] = '\n';
            int mark = hasMark ? 3 : 0;
            Attributes attributes = new java.util.jar.Manifest(
                            new ByteArrayInputStream(ended, mark, ended.length - mark))
                    .getMainAttributes();
            lookUp = key -> attributes.getValue("Plugin-" + key);
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (String key : KEYS) {
            String value = lookUp.apply(key);
            if (value != null && !value.isBlank()) {
                values.put("plugin." + key, value.strip());
            }
        }
        return new Descriptor(values);
    }

    /** Gives PF4J's manager the descriptor that the runtime reads. PF4J's own finders fail on a byte order mark or a trailing space. */
    static final class Finder implements PluginDescriptorFinder {
        @Override
        public boolean isApplicable(Path plugin) {
            return Files.exists(plugin);
        }

        @Override
        public @Nullable PluginDescriptor find(Path plugin) {
            try (FileSystem archive = Files.isDirectory(plugin) ? null : FileSystems.newFileSystem(plugin)) {
                for (String name : FILES) {
                    Path file = archive == null ? plugin.resolve(name) : archive.getPath(name);
                    Descriptor found = Files.isRegularFile(file) ? read(name, Files.readAllBytes(file)) : null;
                    if (found != null && !found.values().isEmpty()) {
                        return found.forPf4j();
                    }
                }
                return null;
            } catch (IOException e) {
                throw new PluginRuntimeException(e);
            }
        }
    }

    Optional<String> get(String key) {
        return Optional.ofNullable(values.get("plugin." + key));
    }

    List<PluginDependency> dependencies() {
        return Stream.of(get("dependencies").orElse("").split(",", 0))
                .filter(text -> !text.isBlank())
                .map(text -> new PluginDependency(text.strip().replaceAll("\\s*([?@])\\s*", "$1")))
                .toList();
    }

    PluginDescriptor forPf4j() {
        var descriptor = new DefaultPluginDescriptor(
                get("id").orElse(null),
                get("description").orElse(""),
                get("class").orElse(Plugin.class.getName()),
                get("version").orElse(null),
                get("requires").orElse("*"),
                get("provider").orElse(null),
                get("license").orElse(null));
        dependencies().forEach(descriptor::addDependency);
        return descriptor;
    }
}
