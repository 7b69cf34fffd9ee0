package dev.lamella.core.layer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.home.Scratch;
import dev.lamella.core.jar.Archive;
import dev.lamella.core.jar.JarModule;
import dev.lamella.core.text.Causes;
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
import org.jspecify.annotations.Nullable;

/** What libraries expect of a class path or a module path beyond their classes: native files, providers and drivers. */
public final class LibraryExtras {
    private static final String DRIVER = "java.sql.Driver";

    private final Snapshot snapshot;
    private final List<Archive> libs;
    private final @Nullable Scratch scratch;
    /** The files made for this one load, by the name that was asked for. */
    private final Map<String, Path> made = new HashMap<>();

    private @Nullable List<JarModule> modules;
    private boolean deleted;

    LibraryExtras(Snapshot snapshot, List<Archive> libs, @Nullable Scratch scratch) {
        this.snapshot = snapshot;
        this.libs = libs;
        this.scratch = scratch;
    }

    /** The JVM loads a native file into one loader only, so each load of a mod gets a fresh copy. */
    synchronized @Nullable String nativeLibrary(String fileName) {
        Path loose = snapshot.natives().get(fileName);
        Archive holder = snapshot.archives().stream()
                .filter(jar -> jar.has(fileName))
                .findFirst()
                .orElse(null);
        if (loose == null && holder == null) {
            return null;
        }
        try (InputStream in = loose != null
                ? Files.newInputStream(loose)
                : Objects.requireNonNull(holder).open(fileName)) {
            Path copy = make(fileName, in);
            return copy == null ? null : copy.toString();
        } catch (IOException e) {
            throw new UnsatisfiedLinkError(fileName + " cannot be copied for loading: " + Causes.reason(e));
        }
    }

    /** A services file for the libraries that name their providers only in {@code module-info}. */
    synchronized @Nullable URL serviceFile(String name) {
        List<String> providers = providersOnlyInDescriptors(name.substring(Archive.SERVICES.length()));
        try {
            Path file = providers.isEmpty()
                    ? null
                    : make(
                            name,
                            new ByteArrayInputStream(
                                    String.join("\n", providers).getBytes(UTF_8)));
            return file == null ? null : file.toUri().toURL();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized List<String> providersOnlyInDescriptors(String service) {
        if (modules == null) {
            modules = libs.stream()
                    .filter(lib -> lib.has(Archive.MODULE_INFO))
                    .map(JarModule::ofLibrary)
                    .toList();
        }
        return modules.stream()
                .filter(lib -> !lib.archive().has(Archive.SERVICES + service))
                .flatMap(lib -> lib.providers().getOrDefault(service, List.of()).stream())
                .toList();
    }

    private @Nullable Path make(String name, InputStream content) throws IOException {
        if (scratch != null && !deleted && !made.containsKey(name)) {
            Path file = scratch.fresh(name);
            Files.copy(content, file);
            made.put(name, file);
        }
        return made.get(name);
    }

    /** The JDBC drivers in the mod's jars, which {@code DriverManager} knows only once their classes are initialised. */
    public List<String> drivers() throws IOException {
        JarModule entry = snapshot.entry();
        List<String> drivers =
                new ArrayList<>(entry == null ? List.of() : entry.providers().getOrDefault(DRIVER, List.of()));
        for (Archive lib : libs) {
            if (lib.has(Archive.SERVICES + DRIVER)) {
                drivers.addAll(JarModule.classesIn(lib, Archive.SERVICES + DRIVER));
            }
        }
        return drivers;
    }

    /** Deletes the files that were made for this load. */
    public synchronized void delete() {
        deleted = true;
        for (Path file : made.values()) {
            Scratch.discard(file);
        }
        made.clear();
    }
}
