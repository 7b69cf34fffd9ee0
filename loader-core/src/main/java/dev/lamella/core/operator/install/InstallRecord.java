package dev.lamella.core.operator.install;

import dev.lamella.core.support.home.JsonLines;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored list of the files that one mod's installs have brought.
 *
 * @param current what the last install brought; after a remove, those of its files that stayed because they were edited
 * @param earlier the versions that {@code rollback} can bring back, the newest first
 */
record InstallRecord(Release current, List<Release> earlier) {
    static final InstallRecord NONE = new InstallRecord(new Release("", "", Collections.emptySortedMap()), List.of());

    private static final int VERSIONS_KEPT = 3;

    static InstallRecord read(Path file, String label) throws IOException, BadInput {
        List<Release> releases = new ArrayList<>();
        String remedy = "Delete it, and the mod counts as copied in by hand, with no earlier versions.";
        JsonLines.read(file, label, remedy, row -> {
            if (row.get(0).equals("version")) {
                releases.add(new Release(row.get(1), row.size() > 2 ? row.get(2) : "", new TreeMap<>()));
            } else {
                if (!row.get(1).equals(Release.JAR)) {
                    JsonLines.inside(file, row.get(1));
                }
                var recorded = new Release.File(
                        FileState.parse(row.get(2)),
                        FileState.parse(row.get(3)),
                        row.get(0).equals("users"));
                releases.get(releases.size() - 1).files().put(row.get(1), recorded);
            }
        });
        return releases.isEmpty() ? NONE : new InstallRecord(releases.get(0), releases.subList(1, releases.size()));
    }

    void write(Path file) throws IOException {
        JsonLines.write(
                file, Stream.concat(Stream.of(current), earlier.stream()).flatMap(InstallRecord::rows));
    }

    private static Stream<List<String>> rows(Release release) {
        return Stream.concat(
                Stream.of(List.of("version", release.version(), release.source())),
                release.files().entrySet().stream()
                        .map(file -> List.of(
                                file.getValue().users() ? "users" : "shipped",
                                file.getKey(),
                                file.getValue().shipped().format(),
                                file.getValue().content().format())));
    }

    /**
     * The record after an install. {@code replaced} is the version that a rollback would restore, if this install adds
     * such a version.
     *
     * @param unproven how many of the earlier installs may still be rolled back, so that the last good version must
     *     stay
     */
    InstallRecord afterInstall(Release installed, @Nullable Release replaced, long unproven) {
        return new InstallRecord(
                installed.withoutContent(),
                Stream.concat(Stream.ofNullable(replaced), earlier.stream())
                        .limit(Math.max(VERSIONS_KEPT, unproven + 1))
                        .toList());
    }

    InstallRecord afterRollback(int steps) {
        return new InstallRecord(earlier.get(steps - 1).withoutContent(), earlier.subList(steps, earlier.size()));
    }
}
