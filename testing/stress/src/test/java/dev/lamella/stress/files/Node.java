package dev.lamella.stress.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** What is at a path: a file with its bytes, one to a character, a link with its target, or a folder. */
record Node(Kind kind, String content) {
    enum Kind {
        FILE,
        LINK,
        FOLDER
    }

    static final Node FOLDER = new Node(Kind.FOLDER, "");

    static Node file(String content) {
        return new Node(Kind.FILE, content);
    }

    static Node file(byte[] bytes) {
        return file(new String(bytes, ISO_8859_1));
    }

    static Node link(Path target) {
        return new Node(Kind.LINK, target.toString());
    }

    boolean isFile() {
        return kind == Kind.FILE;
    }

    boolean isLink() {
        return kind == Kind.LINK;
    }

    byte[] bytes() {
        return content.getBytes(ISO_8859_1);
    }

    /** This zip or jar with more entries. An empty file counts as an empty zip. */
    Node zippedWith(Map<String, Node> more) {
        var bytes = new ByteArrayOutputStream();
        try (var in = new ZipInputStream(new ByteArrayInputStream(bytes()));
                var out = new ZipOutputStream(bytes)) {
            Map<String, Node> entries = new TreeMap<>(more);
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                entries.putIfAbsent(entry.getName(), file(in.readAllBytes()));
            }
            for (var entry : entries.entrySet()) {
                var header = new ZipEntry(entry.getKey());
                // A seed must give the same bytes in each run.
                header.setTimeLocal(LocalDateTime.of(2020, 1, 1, 0, 0));
                out.putNextEntry(header);
                out.write(entry.getValue().bytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file(bytes.toByteArray());
    }

    @Override
    public String toString() {
        return switch (kind) {
            case FOLDER -> "a folder";
            case LINK -> "a link to " + content;
            case FILE -> content.startsWith("PK") ? "jar %08x".formatted(content.hashCode()) : '"' + content + '"';
        };
    }
}
