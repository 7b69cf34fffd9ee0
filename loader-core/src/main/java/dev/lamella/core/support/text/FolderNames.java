package dev.lamella.core.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Validates and normalises the names of mods and worlds, which become folder names. */
public final class FolderNames {
    private static final int MAX_BYTES = 240;
    private static final char FIRST_ACCENT = 0x300;
    private static final Set<String> DEVICES = Set.of("con", "prn", "aux", "nul");

    private FolderNames() {}

    /** Why the name is not safe as a folder name on Linux and Windows, or {@code null} if it is. */
    public static @Nullable String fault(String name) {
        if (name.isBlank()) {
            return "it is empty";
        }
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (Text.isControl(c) || "/\\:*?\"<>|".indexOf(c) >= 0) {
                return "it contains " + Text.quote(String.valueOf(c));
            }
        }
        if (name.startsWith(".") || name.endsWith(".") || !name.strip().equals(name)) {
            return "it begins or ends with a dot or a space";
        }
        byte[] bytes = name.getBytes(UTF_8);
        if (bytes.length > MAX_BYTES) {
            return "it is longer than " + MAX_BYTES + " bytes";
        }
        if (!new String(bytes, UTF_8).equals(name)) {
            return "it contains half a character";
        }
        return isDevice(name) ? "Windows keeps it for a device" : null;
    }

    private static boolean isDevice(String name) {
        int dot = name.indexOf('.');
        String stem = Text.fold(dot < 0 ? name : name.substring(0, dot));
        return DEVICES.contains(stem)
                || (stem.length() == 4
                        && (stem.startsWith("com") || stem.startsWith("lpt"))
                        && Character.isDigit(stem.charAt(3)));
    }

    /** The name with each accent joined to its letter. macOS keeps them apart, which looks the same. */
    public static String composed(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) >= FIRST_ACCENT) {
                return Normalizer.normalize(name, Normalizer.Form.NFC);
            }
        }
        return name;
    }

    /** Returns a key that is equal for all the names that some file system treats as the same name. */
    public static String key(String name) {
        return Text.fold(composed(name));
    }

    /** Resolves a name that users wrote, which the JVM cannot do outside ASCII under {@code LANG=C}. */
    public static Path resolve(Path folder, String name) throws BadInput {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new BadInput(Text.quote(name) + " cannot be a file name here (" + e.getReason() + "). If the locale "
                    + "is not a UTF-8 one, as with LANG=C, start Java with LC_ALL=C.UTF-8.");
        }
    }
}
