package dev.lamella.core.home;

import dev.lamella.core.text.BadInput;
import dev.lamella.core.text.FolderNames;
import dev.lamella.core.text.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Fills a new folder from an archive or another folder, up to a limit, and never writes outside it. */
public final class TreeWriter {
    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_FILES = 100_000;

    private final Path target;
    private final String source;
    private long bytes;
    private int files;

    /** {@code source} is what messages call the archive or the folder. */
    public TreeWriter(Path target, String source) throws IOException {
        this.target = FileTrees.folder(target);
        this.source = source;
    }

    /** Copies the files and folders given into the top of the target. */
    public void copy(List<Path> paths) throws IOException, BadInput {
        Map<Path, Path> copies = new LinkedHashMap<>();
        for (Path path : paths) {
            for (Path file : FileTrees.files(path)) {
                count(Files.size(file));
                copies.put(file, target.resolve(path.getFileName()).resolve(path.relativize(file)));
            }
        }
        for (Map.Entry<Path, Path> copy : copies.entrySet()) {
            Files.copy(copy.getKey(), withParent(copy.getValue()));
        }
    }

    /** Unpacks a zip or a jar. All names and sizes are checked before anything is written. */
    public void unzip(Path archive) throws IOException, BadInput {
        try (var zip = new ZipFile(archive.toFile())) {
            Map<Path, ZipEntry> entries = new LinkedHashMap<>();
            for (var all = zip.entries(); all.hasMoreElements(); ) {
                ZipEntry entry = all.nextElement();
                String name = entry.getName().replace('\\', '/');
                count(entry.getSize());
                if (!name.endsWith("/")) {
                    entries.put(inside(name), entry);
                }
            }
            for (Map.Entry<Path, ZipEntry> entry : entries.entrySet()) {
                extract(zip, entry.getValue(), withParent(entry.getKey()));
            }
        } catch (ZipException | EOFException e) {
            throw new BadInput(source + " is damaged, or is no zip or jar: " + e.getMessage() + ". Get it again.");
        }
    }

    private Path inside(String name) throws BadInput {
        Path file = FolderNames.resolve(target, name).normalize();
        if (!file.startsWith(target) || file.equals(target)) {
            throw new BadInput(
                    source + " has the entry " + Text.quote(name) + ", which leads out of the mod's folder.");
        }
        return file;
    }

    private static void extract(ZipFile zip, ZipEntry entry, Path file) throws IOException {
        try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                OutputStream out = Files.newOutputStream(file)) {
            byte[] buffer = new byte[8192];
            long left = entry.getSize();
            for (int count = in.read(buffer); count >= 0 && (left -= count) >= 0; count = in.read(buffer)) {
                out.write(buffer, 0, count);
            }
            if (left != 0 || in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(Text.quote(entry.getName()) + " fails its checksum");
            }
        }
    }

    private void count(long size) throws BadInput {
        bytes += Math.min(size, MAX_BYTES + 1);
        if (size < 0 || bytes > MAX_BYTES || ++files > MAX_FILES) {
            throw new BadInput(source + " is past the limit of 1 GiB or " + MAX_FILES + " files, unpacked.");
        }
    }

    private static Path withParent(Path file) throws IOException {
        FileTrees.folder(Objects.requireNonNull(file.getParent()));
        return file;
    }
}
