package dev.lamella.core.loading.discovery;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.LinkedFiles;
import dev.lamella.core.support.text.ErrorText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Records the sizes and times of each mod's files as the runtime last read them. It lets the watcher distinguish a new
 * change from a change that an operation has already processed. Without a watcher it only notes when each mod was read.
 */
public final class FileStamps {
    private static final Set<String> PACKS = Set.of("resource_packs", "behavior_packs");

    /** The one file of a mod's own that is stamped too, for its live keys, and since a mod may have failed because of it. */
    public static final String SETTINGS = "config/config.json";

    private final boolean watching;
    private final Map<Path, Stamp> acknowledged = new ConcurrentHashMap<>();

    private final Map<Path, Long> readAt = new ConcurrentHashMap<>();

    /** The attributes of each file of a folder or a jar, by its path from there. */
    public record Stamp(Map<String, String> files) {
        public static final Stamp NOTHING = new Stamp(Map.of());

        /** The files that differ, or that only one of the two has. */
        public Set<String> differences(Stamp other) {
            Set<String> names = new TreeSet<>(files.keySet());
            names.addAll(other.files.keySet());
            names.removeIf(name -> Objects.equals(files.get(name), other.files.get(name)));
            return names;
        }
    }

    public FileStamps(boolean watching) {
        this.watching = watching;
    }

    /** Looks at the files now. One that vanishes or cannot be read meanwhile counts as a difference. */
    public Stamp of(Path location) {
        if (!watching || FileTrees.isHidden(location)) {
            return Stamp.NOTHING;
        }
        Map<String, String> files = new HashMap<>();
        try {
            List<Path> parts = new ArrayList<>(List.of(location));
            if (Files.isDirectory(location)) {
                parts.set(0, location.resolve(SETTINGS));
                parts.addAll(Home.codeIn(location));
            }
            parts.removeIf(part -> PACKS.contains(FileTrees.name(part)));
            var found = new LinkedFiles(parts);
            for (Path file : found.files()) {
                if (!FileTrees.isHidden(file) && !FileTrees.name(file).endsWith("~")) {
                    files.put(FileTrees.relative(location, file), attributes(file));
                }
            }
            found.links().forEach((link, target) -> files.put(FileTrees.relative(location, link), target.toString()));
        } catch (IOException e) {
            files.put("", ErrorText.reason(e));
        }
        return new Stamp(files);
    }

    /** Where there is a change time, it shows even a copy that keeps the size and the modification time. */
    public static String attributes(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        return Files.readAttributes(
                        file, unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime,creationTime")
                .toString();
    }

    /** Notes the time, in milliseconds, at which the code that now runs from that location was read. */
    public void noteRead(Path location, long millis) {
        readAt.put(location, millis);
    }

    /** Whether one of a loaded mod's files has been put there since, by hand or by another home. */
    public boolean isNewerThanRead(Path location, Collection<Path> files) throws IOException {
        long read = readAt.getOrDefault(location, 0L);
        for (Path file : files) {
            boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
            if (((FileTime) Files.getAttribute(file, unix ? "unix:ctime" : "lastModifiedTime")).toMillis() > read) {
                return true;
            }
        }
        return false;
    }

    public Stamp acknowledged(Path location) {
        return acknowledged.getOrDefault(location, Stamp.NOTHING);
    }

    public Set<Path> locations() {
        return Set.copyOf(acknowledged.keySet());
    }

    public void acknowledge(Path location, Stamp stamp) {
        if (stamp.files().isEmpty()) {
            acknowledged.remove(location);
        } else {
            acknowledged.put(location, stamp);
        }
    }
}
