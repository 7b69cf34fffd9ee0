package dev.lamella.core.loading.content;

import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** The content of a jar, read from its bytes in memory or from a mapping of its private copy. */
final class JarContent implements ModContent {

    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();
    private final String label;
    private final Path file;
    private final URI uri;
    private final boolean isCopy;
    private final JarIndex index;

    JarContent(String label, Path file, URI uri, boolean isCopy, JarIndex index) {
        this.label = label;
        this.file = file;
        this.uri = uri;
        this.isCopy = isCopy;
        this.index = index;
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public Path file() {
        return file;
    }

    @Override
    public URI uri() {
        return uri;
    }

    @Override
    public boolean has(String name) {
        return index.entries.containsKey(name);
    }

    @Override
    public Set<String> names() {
        return Collections.unmodifiableSet(index.entries.keySet());
    }

    @Override
    public Set<String> packages() {
        return Collections.unmodifiableSet(index.packages);
    }

    @Override
    public List<String> serviceFiles() {
        return index.serviceFiles;
    }

    /** The rule of {@link ModuleFinder#of}. */
    @Override
    public String automaticModuleName() {
        String declared = index.manifest == null
                ? null
                : index.manifest.getMainAttributes().getValue("Automatic-Module-Name");
        return declared != null
                ? declared
                : fileName()
                        .replaceFirst("(?i)\\.jar$", "")
                        .replaceFirst("-\\d+(\\..*|$)", "")
                        .replaceAll("[^A-Za-z0-9]+", ".")
                        .replaceAll("^\\.|\\.$", "");
    }

    @Override
    public @Nullable Manifest jarManifest() {
        return index.manifest;
    }

    @Override
    public byte[] read(String name) throws IOException {
        return index.bytes(entry(name));
    }

    @Override
    public InputStream open(String name) throws IOException {
        return index.open(entry(name));
    }

    @Override
    public int size(String name) throws IOException {
        return entry(name).size();
    }

    private ZipIndex.Entry entry(String name) throws FileNotFoundException {
        ZipIndex.Entry entry = index.entries.get(name);
        if (entry == null) {
            throw new FileNotFoundException(name + " is not in " + label);
        }
        return entry;
    }

    @Override
    public @Nullable URL url(String name) {
        if (name.isEmpty()) {
            // Class-path scanners ask a URLClassLoader for its jars, and any other loader for this.
            return EntryUrls.of(this, name);
        }
        ZipIndex.Entry entry = index.entries.get(name);
        entry = entry != null ? entry : index.entries.get(name + "/");

        return entry == null ? null : EntryUrls.of(this, entry.name());
    }

    @Override
    public Map<String, Integer> verify() throws BadInput {
        try {
            return index.verify();
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    @Override
    public Map<Class<?>, Object> derived() {
        return derived;
    }

    @Override
    public void close() {
        if (isCopy) {
            // With the file gone, the JDK cannot waste time opening it just to be told to close it.
            TempCopies.discard(file);
            if (EntryUrls.evict(this)) {
                // Windows deletes no file that is open.
                TempCopies.discard(file);
            }
        }
    }
}
