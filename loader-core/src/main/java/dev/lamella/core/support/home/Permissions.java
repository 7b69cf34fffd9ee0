package dev.lamella.core.support.home;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Reads and sets a file's POSIX permissions as text, such as {@code rw-r--r--}. On a file system that has none, the
 * text is empty.
 */
public final class Permissions {
    /** The Unix mode of a file that is neither executable nor private. */
    public static final int ORDINARY = 0644;

    private static final String OWNER_ONLY = "rw-------";

    private Permissions() {}

    private static boolean existFor(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    public static String of(Path file) throws IOException {
        return existFor(file) ? PosixFilePermissions.toString(Files.getPosixFilePermissions(file)) : "";
    }

    public static void set(Path file, String permissions) throws IOException {
        // Some mounts have fixed permissions, and refuse any call that sets them.
        if (!permissions.isEmpty() && existFor(file) && !of(file).equals(permissions)) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
        }
    }

    /** Makes an empty file that nobody but its owner can ever have opened. */
    public static void createPrivate(Path file) throws IOException {
        if (existFor(file)) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(OWNER_ONLY)));
        } else {
            Files.createFile(file);
        }
    }

    /** Makes a folder that nobody but its owner can ever have entered. */
    public static void createPrivateFolder(Path folder) throws IOException {
        if (existFor(folder)) {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(folder);
        }
    }

    /** The Unix mode of a file, as a zip would have it. */
    static int modeOf(Path file) throws IOException {
        String permissions = of(file);
        return permissions.isEmpty()
                ? ORDINARY
                : Integer.parseInt(permissions.replaceAll("\\w", "1").replace('-', '0'), 2);
    }

    /**
     * Makes an empty file with the usual permissions, and takes only two things from the Unix mode of its original:
     * whether it is executable, and whether it is private. So a read-only original gives a file that can be replaced.
     */
    static void createLike(Path file, int mode) throws IOException {
        if ((mode & 0044) == 0) {
            createPrivate(file);
        } else {
            Files.createFile(file);
        }
        if ((mode & 0100) != 0) {
            set(file, of(file).replaceAll("r(.)-", "r$1x"));
        }
    }
}
