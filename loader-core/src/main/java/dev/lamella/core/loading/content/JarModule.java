package dev.lamella.core.loading.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Provides;
import java.lang.module.ModuleDescriptor.Requires;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A jar's module name, descriptor and service providers.
 *
 * @param name its module's name, declared or derived as the JDK would; {@code null} where the JDK could not
 * @param descriptor its {@code module-info}, or {@code null} for a plain jar
 * @param providers the provider classes of each service, from its descriptor and its {@code META-INF/services}
 */
public record JarModule(
        ModContent content,
        @Nullable String name,
        @Nullable ModuleDescriptor descriptor,
        Map<String, List<String>> providers) {

    private static final int MAX_SERVICE_FILES = 1 << 20;

    /** Reads a mod's entry jar; with {@code asPlain}, as a class path would, where a descriptor has no meaning. */
    public static JarModule ofEntry(ModContent content, boolean asPlain) throws BadInput {
        try {
            Map<String, List<String>> providers = serviceFiles(content);
            ModuleDescriptor descriptor = asPlain ? null : descriptor(content);
            return of(content, descriptor == null || isStray(descriptor, providers) ? null : descriptor, providers);
        } catch (InvalidModuleDescriptorException | UncheckedIOException e) {
            throw new BadInput(
                    content.label() + " has an unusable module-info: " + e.getMessage() + ". Build it again.");
        } catch (IOException e) {
            throw content.damaged(e);
        }
    }

    /** Reads a library. It runs as on a class path, so a descriptor that this JVM cannot read is no obstacle. */
    public static JarModule ofLibrary(ModContent content) {
        try {
            return of(content, descriptor(content), new TreeMap<>());
        } catch (InvalidModuleDescriptorException | UncheckedIOException | IOException e) {
            return of(content, null, new TreeMap<>());
        }
    }

    /** The providers that a library names, in either way; none where its files cannot be read. */
    public static Map<String, List<String>> providersIn(ModContent library) {
        try {
            Map<String, List<String>> providers =
                    new TreeMap<>(ofLibrary(library).providers());
            providers.putAll(serviceFiles(library));
            return providers;
        } catch (IOException e) {
            return Map.of();
        }
    }

    private static JarModule of(
            ModContent content, @Nullable ModuleDescriptor descriptor, Map<String, List<String>> providers) {
        if (descriptor == null) {
            String name = content.automaticModuleName();
            return new JarModule(content, isLegalName(name) ? name : null, null, providers);
        }
        for (Provides provides : descriptor.provides()) {
            providers.put(provides.service(), provides.providers());
        }
        return new JarModule(content, descriptor.name(), descriptor, providers);
    }

    /** Shading often leaves one library's {@code module-info} in a jar, where it knows nothing of the mod. */
    private static boolean isStray(ModuleDescriptor descriptor, Map<String, List<String>> files) {
        if (!files.containsKey(ModEntry.class.getName()) && !files.containsKey(ModManager.class.getName())) {
            return false;
        }
        String api = ModEntry.class.getPackageName();
        for (Requires requires : descriptor.requires()) {
            if (requires.name().equals(api)) {
                return false;
            }
        }
        return descriptor.provides().stream()
                .noneMatch(provides -> provides.service().startsWith(api + "."));
    }

    private static @Nullable ModuleDescriptor descriptor(ModContent content) throws IOException {
        if (!content.has(ModContent.MODULE_INFO)) {
            return null;
        }
        return ModuleDescriptor.read(ByteBuffer.wrap(content.read(ModContent.MODULE_INFO)), new Packages(content));
    }

    /** As in the JDK, a folder of resources counts as a package, since {@code opens} may name it. */
    private record Packages(ModContent content) implements Supplier<Set<String>> {
        @Override
        public Set<String> get() {
            Set<String> packages = new HashSet<>(content.packages());
            for (String name : content.names()) {
                if (!name.endsWith(".class") && !name.endsWith("/") && !name.startsWith("META-INF/")) {
                    String folder = ModContent.packageOfResource(name);
                    if (isLegalName(folder) && !folder.equals("java") && !folder.startsWith("java.")) {
                        packages.add(folder);
                    }
                }
            }
            packages.remove("");
            return packages;
        }
    }

    private static Map<String, List<String>> serviceFiles(ModContent content) throws IOException {
        Map<String, List<String>> providers = new TreeMap<>();
        long size = 0;
        for (String file : content.serviceFiles()) {
            size += content.size(file);
            requireSmall(size);
            providers.put(file.substring(ModContent.SERVICES.length()), classesIn(content, file));
        }
        return providers;
    }

    /** The classes that a file in {@code META-INF/services} names. */
    public static List<String> classesIn(ModContent content, String file) throws IOException {
        requireSmall(content.size(file));
        Set<String> classes = new LinkedHashSet<>();
        String text = new String(content.read(file), UTF_8).replace("\ufeff", "");
        for (String line : text.lines().toList()) {
            int comment = line.indexOf('#');
            classes.add((comment < 0 ? line : line.substring(0, comment)).strip());
        }
        classes.remove("");
        return List.copyOf(classes);
    }

    private static void requireSmall(long serviceFiles) throws ZipException {
        if (serviceFiles > MAX_SERVICE_FILES) {
            throw new ZipException("its " + ModContent.SERVICES + " is larger than the limit of 1 MiB");
        }
    }

    /** Whether the module system accepts the text as the name of a module, a package or a class. */
    public static boolean isLegalName(String name) {
        try {
            return !name.isEmpty() && ModuleDescriptor.newModule(name) != null;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    public List<String> providersOf(Class<?> service) {
        return providers.getOrDefault(service.getName(), List.of());
    }
}
