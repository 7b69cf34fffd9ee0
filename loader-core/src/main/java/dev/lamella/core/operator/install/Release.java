package dev.lamella.core.operator.install;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One version of a mod, as the files that belong to it.
 *
 * @param version as its manifest has it; empty if it has none
 * @param source the coordinates or the path of its package; empty if that is unknown
 * @param files by their path in the mod's folder, or under {@link #JAR}
 */
record Release(String version, String source, SortedMap<String, Release.File> files) {
    /** The key of a jar mod's jar, which lies beside the folder. */
    static final String JAR = "";

    /**
     * One file of a release.
     *
     * @param shipped as the package had it; absent where that is unknown, so that the file counts as edited
     * @param content what installing this release writes, which for an earlier release is what was on the disk; absent
     *     if there is no copy of it
     * @param users whether the file belongs to the user, and is in an earlier release only because the next release
     *     displaced it
     */
    record File(FileState shipped, FileState content, boolean users) {}

    boolean isJar() {
        return files.containsKey(JAR);
    }

    /** The release as the record has it while it is installed, when its content is in the mod's folder. */
    Release withoutContent() {
        SortedMap<String, File> shipped = new TreeMap<>();
        files.forEach((key, file) -> {
            if (!file.users()) {
                shipped.put(key, new File(file.shipped(), FileState.ABSENT, false));
            }
        });
        return new Release(version, source, shipped);
    }

    /** Whether both are the same package, wherever each came from. */
    boolean hasSameFilesAs(Release other) {
        return version.equals(other.version) && withoutContent().files.equals(other.withoutContent().files);
    }

    /** The digest of the files as they were shipped. */
    String digest() {
        SortedMap<String, FileState> shipped = new TreeMap<>();
        files.forEach((key, file) -> shipped.put(key, file.shipped()));
        return digest(shipped);
    }

    /** The digest of what installing this earlier release would write. */
    String digestOfContent() {
        SortedMap<String, FileState> content = new TreeMap<>();
        files.forEach((key, file) -> {
            if (!file.users()) {
                content.put(key, file.content());
            }
        });
        return digest(content);
    }

    /**
     * The SHA-256 of the list that {@code sha256sum} would print for the files. Hidden files and folders at the top
     * level are left out, as they are when a folder is installed.
     */
    static String digest(SortedMap<String, FileState> files) {
        var list = new StringBuilder();
        files.forEach((key, state) -> {
            if (!key.startsWith(".")) {
                list.append(state.content()).append("  ").append(key).append('\n');
            }
        });
        return HexFormat.of()
                .formatHex(FileState.sha256().digest(list.toString().getBytes(StandardCharsets.UTF_8)));
    }
}
