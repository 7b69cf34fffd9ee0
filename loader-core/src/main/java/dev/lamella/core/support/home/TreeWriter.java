package dev.lamella.core.support.home;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Fills a new folder with files, up to a limit, and never writes outside it. All names and sizes are checked as they
 * are added, before anything is written.
 */
public final class TreeWriter {
    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_FILES = 100_000;
    private static final int MAX_NAME = 1024;

    /** An estimate of the memory that an install needs for each file, and for each character of its name. */
    private static final int HEAP_PER_FILE = 2048;

    private static final int HEAP_PER_CHARACTER = 12;

    /** The bytes of a file to be written. */
    public interface Content {
        InputStream open() throws IOException;
    }

    private record NewFile(Content content, int mode) {}

    private final Path target;
    private final String source;
    private final Map<Path, NewFile> files = new LinkedHashMap<>();
    private final Map<Path, Path> links = new LinkedHashMap<>();
    private final HeapBudget heap = HeapBudget.half();
    private long bytes;
    private int count;

    /** {@code source} is what messages call the zip or the folder that the files come from. */
    public TreeWriter(Path target, String source) {
        this.target = target;
        this.source = source;
    }

    /** Adds a file by its path in a zip. Its name is written in composed Unicode, which is how people type. */
    public void add(String name, long size, int mode, Content content) throws BadInput {
        count(name, size);
        Path file = FolderNames.resolve(target, FolderNames.composed(name)).normalize();
        if (!file.startsWith(target) || file.equals(target)) {
            throw new BadInput(
                    source + " has the entry " + Text.quote(name) + ", which leads out of the mod's folder.");
        }
        if (files.put(file, new NewFile(content, mode)) != null) {
            throw twice(file);
        }
    }

    private BadInput twice(Path file) {
        return new BadInput(
                source + " has two entries for " + Text.quote(FileTrees.relative(target, file)) + ". Keep one.");
    }

    /** Adds a file of a package's folder under a name, as {@link #add} does. What is in a private folder is private. */
    public void addFrom(Path folder, Path file) throws IOException, BadInput {
        int mode = Permissions.modeOf(file);
        for (Path parent = file.getParent(); parent != null && !parent.equals(folder); parent = parent.getParent()) {
            mode = within(Permissions.modeOf(parent), mode);
        }
        add(FileTrees.relative(folder, file), Files.size(file), mode, () -> Files.newInputStream(file));
    }

    /** The mode that keeps a file as private as it was in a folder of that mode. */
    public static int within(int folderMode, int mode) {
        return (folderMode & 0011) == 0 ? mode & 0700 : mode;
    }

    /** Adds entries of a folder with their names unchanged. A link from one of their parts to another stays a link. */
    public void addCopies(Path folder, List<Path> entries) throws IOException, BadInput {
        var found = new LinkedFiles(entries);
        for (Path file : found.files()) {
            count(FileTrees.relative(folder, file), Files.size(file));
            files.put(
                    target.resolve(folder.relativize(file)),
                    new NewFile(() -> Files.newInputStream(file), Permissions.modeOf(file)));
        }
        for (Map.Entry<Path, Path> link : found.links().entrySet()) {
            count(FileTrees.relative(folder, link.getKey()), 0);
            links.put(
                    target.resolve(folder.relativize(link.getKey())),
                    FileTrees.parent(link.getKey()).relativize(link.getValue()));
        }
    }

    private void count(String name, long size) throws BadInput {
        bytes += Math.min(size, MAX_BYTES + 1);
        if (bytes > MAX_BYTES || ++count > MAX_FILES) {
            throw new BadInput(source + " is past the limit of 1 GiB or " + MAX_FILES + " files, unpacked.");
        }
        if (name.length() > MAX_NAME) {
            throw new BadInput(source + " has the entry " + Text.quote(name) + ", whose path is past the limit of "
                    + MAX_NAME + " characters.");
        }
        if (!heap.take(HEAP_PER_FILE + (long) HEAP_PER_CHARACTER * name.length())) {
            throw new BadInput(source + " has too many files " + HeapBudget.describeLimit() + ".");
        }
    }

    public void write() throws IOException, BadInput {
        for (Path file : files.keySet()) {
            for (Path folder = FileTrees.parent(file); !folder.equals(target); folder = FileTrees.parent(folder)) {
                if (files.containsKey(folder)) {
                    throw twice(folder);
                }
            }
        }
        FileTrees.createFolder(target);
        for (Map.Entry<Path, NewFile> file : files.entrySet()) {
            FileTrees.createFolder(FileTrees.parent(file.getKey()));
            Permissions.createLike(file.getKey(), file.getValue().mode());
            try (InputStream in = file.getValue().content().open();
                    OutputStream out = Files.newOutputStream(file.getKey())) {
                in.transferTo(out);
            }
        }
        for (Map.Entry<Path, Path> link : links.entrySet()) {
            Path folder = FileTrees.createFolder(FileTrees.parent(link.getKey()));
            boolean toOwnFolder = link.getValue().toString().isEmpty();
            Files.createSymbolicLink(link.getKey(), toOwnFolder ? folder : link.getValue());
        }
    }
}
