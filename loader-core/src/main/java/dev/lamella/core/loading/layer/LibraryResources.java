package dev.lamella.core.loading.layer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.ErrorText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Provides a mod's native libraries, generated service files and JDBC driver names. */
public final class LibraryResources {
    private static final String DRIVER = "java.sql.Driver";

    private final Snapshot snapshot;
    private final List<ModContent> libs;
    private final @Nullable TempCopies tempCopies;
    /** The files made for this one load, by the name that was asked for. */
    private final Map<String, Path> copies = new HashMap<>();

    private @Nullable List<JarModule> modules;
    private boolean deleted;

    LibraryResources(Snapshot snapshot, List<ModContent> libs, @Nullable TempCopies tempCopies) {
        this.snapshot = snapshot;
        this.libs = libs;
        this.tempCopies = tempCopies;
    }

    /** The JVM loads a native file into one loader only, so each load of a mod gets a fresh copy. */
    synchronized @Nullable String nativeLibrary(String fileName) {
        try {
            if (snapshot.natives().containsKey(fileName)) {
                return copyOfLooseLibraries()
                        .map(folder -> folder.resolve(fileName).toString())
                        .orElse(null);
            }
            for (ModContent jar : snapshot.contents()) {
                if (jar.has(fileName)) {
                    try (InputStream in = jar.open(fileName)) {
                        return Objects.toString(copyOf(fileName, in), null);
                    }
                }
            }
            return null;
        } catch (IOException e) {
            throw new UnsatisfiedLinkError(fileName + " cannot be copied for loading: " + ErrorText.reason(e));
        }
    }

    /** They keep their names and lie together, since one may look for another beside itself. */
    private Optional<Path> copyOfLooseLibraries() throws IOException {
        if (tempCopies != null && !deleted && !copies.containsKey("")) {
            Path folder = Files.createDirectory(tempCopies.newPath("native"));
            copies.put("", folder);
            for (Map.Entry<String, Path> library : snapshot.natives().entrySet()) {
                Files.copy(library.getValue(), folder.resolve(library.getKey()));
            }
        }
        return Optional.ofNullable(copies.get(""));
    }

    /** A copy, for this load, of a native library that another class loader has; {@code null} if none can be made. */
    public synchronized @Nullable String nativeCopyOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Objects.toString(copyOf(file.toString(), in), null);
        } catch (IOException e) {
            throw new UnsatisfiedLinkError(file + " cannot be copied for loading: " + ErrorText.reason(e));
        }
    }

    /** A services file for those of the libraries that name their providers only in {@code module-info}. */
    synchronized @Nullable URL serviceFile(String name, List<ModContent> among) {
        List<String> providers = providersOnlyInDescriptors(name.substring(ModContent.SERVICES.length()), among);
        try {
            byte[] text = String.join("\n", providers).getBytes(UTF_8);
            Path file = providers.isEmpty() ? null : copyOf(providers.size() + name, new ByteArrayInputStream(text));
            return file == null ? null : file.toUri().toURL();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> providersOnlyInDescriptors(String service, List<ModContent> among) {
        if (modules == null) {
            modules = libs.stream()
                    .filter(lib -> lib.has(ModContent.MODULE_INFO))
                    .map(JarModule::ofLibrary)
                    .toList();
        }
        return modules.stream()
                .filter(lib -> among.contains(lib.content()) && !lib.content().has(ModContent.SERVICES + service))
                .flatMap(lib -> lib.providers().getOrDefault(service, List.of()).stream())
                .toList();
    }

    private @Nullable Path copyOf(String name, InputStream content) throws IOException {
        if (tempCopies != null && !deleted && !copies.containsKey(name)) {
            Path file = tempCopies.newPath(name);
            Files.copy(content, file);
            copies.put(name, file);
        }
        return copies.get(name);
    }

    /** The JDBC drivers in the mod's jars, which {@code DriverManager} knows only once their classes are initialised. */
    public List<String> drivers() throws IOException {
        JarModule entry = snapshot.entry();
        List<String> drivers =
                new ArrayList<>(entry == null ? List.of() : entry.providers().getOrDefault(DRIVER, List.of()));
        for (ModContent lib : libs) {
            if (lib.has(ModContent.SERVICES + DRIVER)) {
                drivers.addAll(JarModule.classesIn(lib, ModContent.SERVICES + DRIVER));
            }
        }
        return drivers;
    }

    /** Deletes the files that were made for this load. */
    public synchronized void delete() {
        deleted = true;
        for (Path file : copies.values()) {
            TempCopies.discard(file);
        }
        copies.clear();
    }
}
