package dev.lamella.core.loading.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.support.home.Permissions;
import dev.lamella.core.support.home.TreeWriter;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Unpacks a zip or a jar, checks it, or reads one entry of it. */
public final class ZipReader {
    private static final int FILE_TYPE = 0170000;
    private static final int LINK = 0120000;
    private static final int LONGEST_LINK = 4096;
    private static final int MOST_LINKS_IN_A_ROW = 40;

    private final ByteBuffer zip;
    private final String label;
    private final SpareInflater inflaters = new SpareInflater();

    /** By path, with {@code /} between the names and after a folder's. */
    private final NavigableMap<String, ZipIndex.Entry> entries = new TreeMap<>();

    private ZipReader(Path file, String label) throws IOException {
        if (Files.size(file) > Integer.MAX_VALUE) {
            throw ZipIndex.tooLarge();
        }
        this.zip = ContentReader.map(file);
        this.label = label;
        for (ZipIndex.Entry entry : ZipIndex.read(zip).values()) {
            entries.put(entry.name().replace('\\', '/').replaceFirst("^(\\./)+", ""), entry);
        }
        entries.remove("");
    }

    /** Whether a file is a zip in which every entry has its checksum. */
    public static boolean isIntact(Path file) throws IOException {
        try {
            var reader = new ZipReader(file, "");
            for (ZipIndex.Entry entry : reader.entries.values()) {
                try (InputStream in = reader.open(entry)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
            return true;
        } catch (ZipException e) {
            return false;
        }
    }

    /** Whether a file ends like a zip. A file that is still being copied does not. */
    public static boolean opens(Path file) throws IOException {
        try (var zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            return true;
        } catch (ZipException | EOFException e) {
            return false;
        }
    }

    /** The first bytes of one entry; {@code null} if the file is no zip, or lacks it. */
    public static byte @Nullable [] peek(Path file, String name, int limit) throws IOException {
        // The JDK's reader maps nothing, so a file that is being overwritten meanwhile can do no harm.
        try (var zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            ZipEntry entry = zip.getEntry(name);
            return entry == null ? null : zip.getInputStream(entry).readNBytes(limit);
        } catch (ZipException | EOFException e) {
            return null;
        }
    }

    /** Unpacks a zip into a new folder. A link becomes a copy of what it leads to, which must be in the zip too. */
    public static void unpack(Path file, String label, Path folder) throws IOException, BadInput {
        try {
            var reader = new ZipReader(file, label);
            var writer = new TreeWriter(folder, label);
            for (String name : reader.entries.keySet()) {
                reader.add(name, name, writer, 0);
            }
            writer.write();
        } catch (UnsupportedZipException e) {
            throw new BadInput(label + " cannot be unpacked: " + e.getMessage()
                    + ". Unpack it with another tool, and install the folder.");
        } catch (ZipIndex.TooLargeException e) {
            throw new BadInput(label + " cannot be unpacked: " + e.getMessage() + ".");
        } catch (ZipException e) {
            throw new BadInput(label + " is damaged, or is no zip or jar: " + e.getMessage() + ". Get it again.");
        }
    }

    /** Adds an entry, under another path where a link has led to it. */
    private void add(String name, String as, TreeWriter writer, int links) throws IOException, BadInput {
        ZipIndex.Entry entry = Objects.requireNonNull(entries.get(name));
        if (!isLink(entry)) {
            if (!name.endsWith("/")) {
                writer.add(as, entry.size(), mode(name, entry), () -> open(entry));
            }
            return;
        }
        String target = follow(name, links);
        if (entries.containsKey(target)) {
            add(target, as, writer, links + 1);
            return;
        }
        String folder = target.isEmpty() ? "" : target + "/";
        if (name.startsWith(folder)) {
            throw badLink(name, "in a circle");
        }
        // No character lies between the slash and the zero.
        Set<String> inside = entries.subMap(folder, target + "0").keySet();
        if (inside.isEmpty()) {
            throw badLink(name, "to nothing in it");
        }
        for (String child : inside) {
            add(child, as + child.substring(target.length()), writer, links + 1);
        }
    }

    /** The path in the zip that a link leads to, through any other links on the way. */
    private String follow(String link, int linksBefore) throws IOException, BadInput {
        Deque<String> reached = new ArrayDeque<>();
        Deque<String> ahead = new ArrayDeque<>(List.of(link.split("/", -1)));
        for (int links = linksBefore; !ahead.isEmpty(); ) {
            String step = ahead.remove();
            if (step.equals("..") && reached.pollLast() == null) {
                throw badLink(link, "out of it");
            } else if (!step.isEmpty() && !step.equals(".") && !step.equals("..")) {
                reached.add(step);
                ZipIndex.Entry entry = entries.get(String.join("/", reached));
                if (entry != null && isLink(entry)) {
                    String target = target(entry);
                    if (target.startsWith("/") || ++links > MOST_LINKS_IN_A_ROW) {
                        throw badLink(link, target.startsWith("/") ? "out of it" : "in a circle");
                    }
                    reached.removeLast();
                    Deque<String> rest = ahead;
                    ahead = new ArrayDeque<>(List.of(target.split("/", -1)));
                    ahead.addAll(rest);
                }
            }
        }
        return String.join("/", reached);
    }

    private String target(ZipIndex.Entry link) throws IOException {
        try (InputStream in = open(link)) {
            return new String(in.readNBytes(LONGEST_LINK), UTF_8);
        }
    }

    private BadInput badLink(String name, String where) {
        return new BadInput(label + " has the link " + Text.quote(name) + ", which leads " + where
                + ". Pack the file itself in its place.");
    }

    private static boolean isLink(ZipIndex.Entry entry) {
        return (entry.mode() & FILE_TYPE) == LINK;
    }

    private int mode(String name, ZipIndex.Entry entry) {
        int mode = hasPermissions(entry) ? entry.mode() : Permissions.ORDINARY;
        for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
            ZipIndex.Entry folder = entries.get(name.substring(0, end + 1));
            // A folder at the top that has the manifest only wraps the mod.
            if (folder != null && hasPermissions(folder) && !entries.containsKey(folder.name() + "manifest.json")) {
                mode = TreeWriter.within(folder.mode(), mode);
            }
        }
        return mode;
    }

    private static boolean hasPermissions(ZipIndex.Entry entry) {
        return (entry.mode() & 0777) != 0;
    }

    private InputStream open(ZipIndex.Entry entry) throws ZipException {
        return new EntryStream(zip, entry, inflaters);
    }
}
