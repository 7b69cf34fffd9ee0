package dev.lamella.core.operator.install;

import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One version of a mod, as the files that belong to it.
 *
 * @param version as its manifest has it; empty if it has none
 * @param files by their path in the mod's folder, or under {@link #JAR}
 */
record Release(String version, SortedMap<String, Release.File> files) {
    /** The key of a jar mod's jar, which lies beside the folder. */
    static final String JAR = "";

    /**
     * One file of a release.
     *
     * @param shipped as the package had it; absent where that is unknown, so that the file counts as edited
     * @param content what installing this release writes, which for an earlier one is what was on the disk; absent if
     *     there is no copy of it
     * @param users whether it is the user's, and is in an earlier release only because it had to give way to the next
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
        return new Release(version, shipped);
    }
}
