package dev.lamella.core.loading.content;

import dev.lamella.core.support.text.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Indexes a jar's entries, packages and service files as this Java version sees them, and verifies them. */
final class JarIndex {
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    private static final String VERSIONS = "META-INF/versions/";
    private static final int MAX_IN_MEMORY = 16 << 20;
    private static final int MAX_MANIFEST = 1 << 20;
    private static final int THIS_JAVA = Runtime.version().feature();

    final Map<String, ZipIndex.Entry> entries;
    final Set<String> packages = new HashSet<>();
    final List<String> serviceFiles = new ArrayList<>();
    /** {@code null} if it says nothing that the runtime reads. */
    final @Nullable Manifest manifest;

    private final ByteBuffer zip;
    private final String key;
    private final CheckedJars checked;
    private final SpareInflater inflaters;

    private @Nullable Map<String, Integer> tooNew;

    /** {@code key} distinguishes these bytes from any others. */
    JarIndex(ByteBuffer zip, String key, CheckedJars checked, SpareInflater inflaters) throws IOException {
        this.zip = zip;
        this.key = key;
        this.checked = checked;
        this.inflaters = inflaters;

        entries = ZipIndex.read(zip);
        manifest = readManifest();
        if (manifest != null
                && Boolean.parseBoolean(manifest.getMainAttributes().getValue(Attributes.Name.MULTI_RELEASE))) {
            overlayVersions();
        }
        String folder = null;
        for (String name : entries.keySet()) {
            if (isClassFile(name)) {
                int length = name.lastIndexOf('/') + 1;
                if (folder == null || folder.length() != length || !name.startsWith(folder)) {
                    folder = name.substring(0, length);
                    packages.add(ModContent.packageOfResource(name));
                }
            } else if (name.startsWith(ModContent.SERVICES) && !name.endsWith("/")) {
                serviceFiles.add(name);
            }
        }
    }

    static boolean isClassFile(String name) {
        return name.endsWith(".class") && !name.startsWith("META-INF/") && !name.equals(ModContent.MODULE_INFO);
    }

    private @Nullable Manifest readManifest() throws IOException {
        ZipIndex.Entry entry = entries.get(MANIFEST);
        if (entry == null) {
            return null;
        }
        byte[] bytes = neededSections(bytes(entry));
        if (bytes.length > MAX_MANIFEST) {
            throw new ZipException("its " + MANIFEST + " is larger than the limit of 1 MiB, signatures aside");
        }
        try {
            return hasUsedAttributes(bytes) ? new Manifest(new ByteArrayInputStream(bytes)) : null;
        } catch (IOException e) {
            throw new ZipException("its " + MANIFEST + " is malformed (" + e.getMessage() + ")");
        }
    }

    /** Most manifests name only the tool that built the jar, and the JDK's parser takes 8 KiB to find that out. */
    private static boolean hasUsedAttributes(byte[] manifest) {
        String text = Text.fold(new String(manifest, StandardCharsets.ISO_8859_1));
        return text.contains("multi-release")
                || text.contains("automatic-module-name")
                || text.contains("implementation-")
                || text.contains("specification-");
    }

    /** The main section and those of packages. A signed jar has one more for each class, which would fill the heap. */
    private static byte[] neededSections(byte[] manifest) {
        var kept = new ByteArrayOutputStream();
        boolean keeping = true;
        boolean betweenSections = false;
        for (int start = 0, end; start < manifest.length; start = end) {
            byte last = 0;
            end = start;
            // A line that begins with a space goes on with the one before it.
            do {
                for (; end < manifest.length && manifest[end++] != '\n'; ) {
                    last = manifest[end - 1] == '\r' ? last : manifest[end - 1];
                }
            } while (end < manifest.length && manifest[end] == ' ');
            keeping = betweenSections ? last == '/' : keeping;
            betweenSections = last == 0;
            if (keeping) {
                kept.write(manifest, start, end - start);
            }
        }
        return kept.toByteArray();
    }

    private void overlayVersions() {
        List<ZipIndex.Entry> versioned = new ArrayList<>();
        for (ZipIndex.Entry entry : entries.values()) {
            if (entry.name().startsWith(VERSIONS) && !entry.name().endsWith("/")) {
                versioned.add(entry);
            }
        }
        for (int release = 8; release <= THIS_JAVA; release++) {
            String prefix = VERSIONS + release + "/";
            for (ZipIndex.Entry entry : versioned) {
                if (entry.name().startsWith(prefix) && !entry.name().startsWith("META-INF/", prefix.length())) {
                    entries.put(entry.name().substring(prefix.length()), entry);
                }
            }
        }
    }

    byte[] bytes(ZipIndex.Entry entry) throws IOException {
        if (entry.size() > MAX_IN_MEMORY) {
            throw new ZipException(Text.quote(entry.name()) + " is larger than the limit of 16 MiB");
        }
        byte[] bytes = new byte[entry.size()];
        try (InputStream in = open(entry)) {
            in.readNBytes(bytes, 0, bytes.length);
        }
        return bytes;
    }

    InputStream open(ZipIndex.Entry entry) throws ZipException {
        return new EntryStream(zip, entry, inflaters);
    }

    /** Inflates every entry against its checksum, once, and returns the Java release of each class that is too new. */
    synchronized Map<String, Integer> verify() throws IOException {
        if (tooNew == null) {
            tooNew = checked.contains(key) ? Map.of() : inflateAll();
            if (tooNew.isEmpty()) {
                checked.add(key);
            }
        }
        return tooNew;
    }

    private Map<String, Integer> inflateAll() throws IOException {
        Map<String, Integer> found = new TreeMap<>();
        byte[] buffer = new byte[4096];
        for (Map.Entry<String, ZipIndex.Entry> entry : entries.entrySet()) {
            String name = entry.getKey();
            try (InputStream in = open(entry.getValue())) {
                int release = ClassFile.release(buffer, in.readNBytes(buffer, 0, buffer.length));
                if (release > THIS_JAVA && name.endsWith(".class") && !name.startsWith("META-INF/")) {
                    found.put(name, release);
                }
                while (in.available() > 0) {
                    in.readNBytes(buffer, 0, buffer.length);
                }
            }
        }
        return found;
    }
}
