package dev.lamella.core.loading.content;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a jar or a folder of classes into a {@link ModContent}. A small jar is kept on the heap, still compressed; a
 * large one is mapped from its private copy.
 */
public final class ContentReader {
    private static final int LARGEST_ON_HEAP = 256 << 10;

    private final @Nullable TempCopies tempCopies;
    private final CheckedJars checked;
    private final SpareInflater inflaters = new SpareInflater();

    /** Many mods carry the same libraries, and a reload mostly the same again. Keyed by content, so never stale. */
    private final Map<String, WeakReference<JarIndex>> mappedJars = new HashMap<>();

    /** Without {@code tempCopies} nothing is written: the contents are then good for planning, but not for running. */
    public ContentReader(@Nullable TempCopies tempCopies, CheckedJars checked) {
        this.tempCopies = tempCopies;
        this.checked = checked;
    }

    /** Reads a folder of classes, as a compiler leaves them. */
    public ModContent readFolder(Path original, String label) throws BadInput, IOException {
        return FolderContent.read(
                original, label, tempCopies == null ? null : tempCopies.newPath(FileTrees.name(original)));
    }

    /** Reads a jar. */
    public ModContent readJar(Path original, String label) throws BadInput {
        Path copy = tempCopies == null ? null : tempCopies.newPath(FileTrees.name(original));
        try {
            return readJar(original, copy, label);
        } catch (IOException e) {
            if (copy != null) {
                TempCopies.discard(copy);
            }
            if (e instanceof ZipException) {
                throw ModContent.damaged(label, e);
            }
            throw e instanceof NoSuchFileException || !Files.isReadable(original)
                    ? BadInput.unreadable(label, e)
                    : new BadInput(label + " cannot be copied for loading: " + ErrorText.reason(e) + ".");
        }
    }

    private ModContent readJar(Path original, @Nullable Path copy, String label) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(original, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new ZipException("it is not a file");
        }
        if (attributes.size() > ZipIndex.MAX_INFLATED) {
            throw ZipIndex.tooLarge();
        }
        Path file = copy == null ? original : copy;
        URI uri = tempCopies == null ? file.toUri() : tempCopies.uriOf(file);

        if (attributes.size() > LARGEST_ON_HEAP) {
            if (copy != null) {
                Files.copy(original, copy);
            }
            return new JarContent(label, file, uri, copy != null, mapped(file));
        }
        byte[] bytes = readBytes(original, (int) attributes.size());
        JarIndex index = onHeap(bytes);
        if (copy != null) {
            try (var out = new FileOutputStream(copy.toFile())) {
                out.write(bytes);
            }
        }
        return new JarContent(label, file, uri, copy != null, index);
    }

    /**
     * Reads a file's bytes. In a cold JVM a stream costs half as much as a channel, but only a channel reports why a
     * file cannot be opened.
     */
    private static byte[] readBytes(Path file, int size) throws IOException {
        try (var in = new FileInputStream(file.toFile())) {
            byte[] bytes = new byte[size];
            return in.readNBytes(bytes, 0, size) == size ? bytes : new byte[0];
        } catch (FileNotFoundException e) {
            return Files.readAllBytes(file);
        }
    }

    static ByteBuffer map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    /** Identical jars share one mapping, which stays valid when the copy that it came from is deleted. */
    private JarIndex mapped(Path file) throws IOException {
        var crc = new CRC32();
        var crcC = new CRC32C();
        long length;
        // Through a stream, so that only the pages that the mod comes to use are ever mapped in.
        try (var in = new CheckedInputStream(new CheckedInputStream(Files.newInputStream(file), crc), crcC)) {
            length = in.transferTo(OutputStream.nullOutputStream());
        }
        return mapped(file, key(length, crc, crcC));
    }

    private synchronized JarIndex mapped(Path file, String key) throws IOException {

        WeakReference<JarIndex> reference = mappedJars.get(key);
        JarIndex index = reference == null ? null : reference.get();
        if (index == null) {
            mappedJars.values().removeIf(other -> other.get() == null);
            index = new JarIndex(map(file), key, checked, inflaters);
            mappedJars.put(key, new WeakReference<>(index));
        }
        return index;
    }

    private JarIndex onHeap(byte[] bytes) throws IOException {
        var crc = new CRC32();
        var crcC = new CRC32C();
        crc.update(bytes);
        crcC.update(bytes);
        return new JarIndex(
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN),
                key(bytes.length, crc, crcC),
                checked,
                inflaters);
    }

    /** The length and two unrelated checksums, which the processor works out at gigabytes a second. */
    private static String key(long length, CRC32 crc, CRC32C crcC) {
        return length + ":" + Long.toHexString(crc.getValue() << Integer.SIZE | crcC.getValue());
    }
}
