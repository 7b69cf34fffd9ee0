package dev.lamella.core.operator.install;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Permissions;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/**
 * The kind, permissions and content hash of what is at one path. A link is never followed.
 *
 * @param content the SHA-256 of a file, or the target of a link
 */
record FileState(Kind kind, String permissions, String content) {
    static final FileState ABSENT = new FileState(Kind.ABSENT, "", "");
    static final FileState NEW_FOLDER = new FileState(Kind.FOLDER, "", "");

    enum Kind {
        ABSENT,
        FILE,
        LINK,
        FOLDER,
        /** A socket, a pipe or a device. */
        OTHER
    }

    static FileState of(Path path) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            return ABSENT;
        } catch (FileSystemException e) {
            // The JDK has no exception of its own for a path that leads through a file.
            if (of(FileTrees.parent(path)).isFolder() || Files.isDirectory(FileTrees.parent(path))) {
                throw e;
            }
            return ABSENT;
        }
        if (attributes.isSymbolicLink()) {
            return new FileState(Kind.LINK, "", Files.readSymbolicLink(path).toString());
        }
        if (attributes.isRegularFile()) {
            return new FileState(Kind.FILE, Permissions.of(path), copy(path, OutputStream.nullOutputStream()));
        }
        return new FileState(attributes.isDirectory() ? Kind.FOLDER : Kind.OTHER, Permissions.of(path), "");
    }

    /** Copies a file to a stream, and returns the SHA-256 of what it has copied. */
    static String copy(Path file, OutputStream out) throws IOException {
        try (var in = new DigestInputStream(Files.newInputStream(file), sha256())) {
            in.transferTo(out);
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        }
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256", e);
        }
    }

    boolean exists() {
        return kind != Kind.ABSENT;
    }

    boolean isFile() {
        return kind == Kind.FILE;
    }

    boolean isFolder() {
        return kind == Kind.FOLDER;
    }

    /** Whether both exist and are the same but for their permissions. */
    boolean matches(FileState other) {
        return exists() && kind == other.kind && content.equals(other.content);
    }

    /** The state as one text, such as {@code file:rw-r--r--:9f86...}, which {@link #parse} reads. */
    String format() {
        return Text.fold(kind.name()) + ":" + permissions + ":" + content;
    }

    /** Reads a state, and throws {@link IllegalArgumentException} if the text is not a valid state. */
    static FileState parse(String text) {
        String[] parts = text.split(":", 3);
        if (parts.length < 3 || (parts[0].equals("file") && !parts[2].matches("[0-9a-f]{64}"))) {
            throw new IllegalArgumentException(Text.quote(text) + " is no state of a file");
        }
        return new FileState(Kind.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1], parts[2]);
    }
}
