package dev.lamella.core.support.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Reads and writes the journal and the records of installs: a JSON list of strings on each line, after a line with the
 * format.
 */
public final class JsonLines {
    private static final List<String> HEADER = List.of("lamella", "2");

    private JsonLines() {}

    /** Takes each row in turn, and throws {@link IllegalArgumentException} for one that makes no sense. */
    public interface Reader {
        void accept(List<String> row) throws BadInput;
    }

    public static void write(Path file, Stream<List<String>> rows) throws IOException {
        var gson = new Gson();
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            Writer out = new BufferedWriter(Channels.newWriter(channel, UTF_8));
            for (Iterator<List<String>> all =
                            Stream.concat(Stream.of(HEADER), rows).iterator();
                    all.hasNext(); ) {
                out.write(gson.toJson(all.next()) + "\n");
            }
            out.flush();
            channel.force(true);
        }
    }

    /** Replaces a file in one step, or deletes it if there are no rows. */
    public static void replace(Path file, List<List<String>> rows) throws IOException {
        if (rows.isEmpty()) {
            Files.deleteIfExists(file);
            return;
        }
        Path draft =
                FileTrees.createFolder(FileTrees.parent(file)).resolve(FileTrees.name(file) + "-" + UUID.randomUUID());
        try {
            write(draft, rows.stream());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Reads a file. If it is damaged, the refusal has {@code label} for its name, and ends with {@code remedy}. */
    public static void read(Path file, String label, String remedy, Reader reader) throws IOException, BadInput {
        var gson = new Gson();
        int number = 1;
        try (BufferedReader in = Files.newBufferedReader(file)) {
            if (!HEADER.equals(row(gson, Objects.requireNonNullElse(in.readLine(), "")))) {
                throw new BadInput(label + " is of another release of Lamella. " + remedy);
            }
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                number++;
                reader.accept(row(gson, line));
            }
        } catch (JsonParseException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | CharacterCodingException e) {
            throw new BadInput(label + " is damaged at line " + number + ". " + remedy);
        }
    }

    private static List<String> row(Gson gson, String line) {
        String[] row = gson.fromJson(line, String[].class);
        if (row == null || Arrays.asList(row).contains(null)) {
            throw new IllegalArgumentException();
        }
        return List.of(row);
    }

    /** A path that a row gives from a folder, and which must lie inside that. */
    public static Path inside(Path folder, String relative) throws BadInput {
        Path path = FolderNames.resolve(folder, relative).normalize();
        if (!path.startsWith(folder) || path.equals(folder)) {
            throw new IllegalArgumentException();
        }
        return path;
    }
}
