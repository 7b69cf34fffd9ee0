package dev.lamella.core.loading.content;

import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** One jar as it was when it was taken. It stays readable after {@link #close}, for code that outlives its mod. */
public final class ModContent implements AutoCloseable {
    public static final String MODULE_INFO = "module-info.class";
    public static final String SERVICES = "META-INF/services/";

    private final String label;
    private final Path file;
    private final URI uri;
    private final boolean isCopy;
    private final JarIndex contents;
    private volatile @Nullable URL location;

    ModContent(String label, Path file, URI uri, boolean isCopy, JarIndex contents) {
        this.label = label;
        this.file = file;
        this.uri = uri;
        this.isCopy = isCopy;
        this.contents = contents;
    }

    /** The original's path, as messages give it. */
    public String label() {
        return label;
    }

    public String fileName() {
        return label.substring(label.lastIndexOf('/') + 1);
    }

    /** The private copy, for whoever needs a real file. */
    public Path file() {
        return file;
    }

    public URI uri() {
        return uri;
    }

    @SuppressWarnings("deprecation") // Newer Javas prefer URI.toURL, which parses.
    public URL location() {
        URL known = location;
        if (known == null) {
            try {
                // From its parts, which spares parsing the text again.
                known = new URL("file", Objects.requireNonNullElse(uri.getHost(), ""), uri.getRawPath());
            } catch (MalformedURLException e) {
                throw new UncheckedIOException(e);
            }
            location = known;
        }
        return known;
    }

    public boolean has(String name) {
        return contents.entries.containsKey(name);
    }

    /** The names of all entries, with the right release of each in a multi-release jar. */
    public Set<String> names() {
        return Collections.unmodifiableSet(contents.entries.keySet());
    }

    /** The packages that have classes; the empty name stands for no package. */
    public Set<String> packages() {
        return Collections.unmodifiableSet(contents.packages);
    }

    public List<String> classFiles() {
        return names().stream().filter(JarIndex::isClassFile).toList();
    }

    List<String> serviceFiles() {
        return contents.serviceFiles;
    }

    /** The services that have a file in {@code META-INF/services}. */
    public List<String> listedServices() {
        return contents.serviceFiles.stream()
                .map(file -> file.substring(SERVICES.length()))
                .toList();
    }

    /** A main attribute of {@code META-INF/MANIFEST.MF}. */
    public @Nullable String attribute(String name) {
        return contents.manifest == null
                ? null
                : contents.manifest.getMainAttributes().getValue(name);
    }

    /** Whether the manifest may give a package a title, a version or a vendor. */
    public boolean describesPackages() {
        return contents.manifest != null;
    }

    /** An attribute of a package: from its own section of the manifest, else from the main one. */
    public @Nullable String attribute(String packageName, Attributes.Name name) {
        Manifest manifest = contents.manifest;
        if (manifest == null) {
            return null;
        }
        Attributes section = manifest.getAttributes(packageName.replace('.', '/') + "/");
        String value = section == null ? null : section.getValue(name);
        return value != null ? value : manifest.getMainAttributes().getValue(name);
    }

    /** An entry's bytes, if it has at most 16 MiB. */
    public byte[] read(String name) throws IOException {
        return contents.bytes(entry(name));
    }

    /** An entry's bytes, or only its first {@code limit}. */
    public byte[] read(String name, int limit) throws IOException {
        ZipIndex.Entry entry = entry(name);
        return contents.start(entry, Math.min(entry.size(), limit));
    }

    public InputStream open(String name) throws IOException {
        return new EntryStream(contents.zip, entry(name), new Inflater(true));
    }

    public int size(String name) throws IOException {
        return entry(name).size();
    }

    private ZipIndex.Entry entry(String name) throws FileNotFoundException {
        ZipIndex.Entry entry = contents.entries.get(name);
        if (entry == null) {
            throw new FileNotFoundException(name + " is not in " + label);
        }
        return entry;
    }

    /** The {@code jar:} URL of a file or a folder, or {@code null} if there is none of that name. */
    public @Nullable URL url(String name) {
        ZipIndex.Entry entry = contents.entries.get(name);
        entry = entry != null ? entry : contents.entries.get(name + "/");
        return entry == null ? null : EntryUrls.of(this, entry.name());
    }

    /** Checks every entry, and returns the Java release of each class file that is too new for this JVM. */
    public Map<String, Integer> verify() throws BadInput {
        try {
            return contents.verify();
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    public BadInput damaged(IOException cause) {
        return damaged(label, cause);
    }

    static BadInput damaged(String label, IOException cause) {
        return new BadInput(label + " is not a usable jar: " + cause.getMessage() + ". Copy or build it again.");
    }

    public static String packageOfResource(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
    }

    public static String packageOfClass(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    public static String fileOfClass(String name) {
        return name.replace('.', '/').concat(".class");
    }

    /** Deletes the private copy. */
    @Override
    public void close() {
        if (isCopy) {
            // With the file gone, the JDK cannot waste time opening it just to be told to close it.
            TempCopies.discard(file);
            if (location != null && EntryUrls.evict(this)) {
                // Windows deletes no file that is open.
                TempCopies.discard(file);
            }
        }
    }
}
