package dev.lamella.core.operator.watch;

import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.operator.project.Project;
import dev.lamella.core.operator.project.ProjectBuild;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One project of the {@link DevLoop}: what its files looked like, and which of its builds the home has. */
final class FollowedProject {
    /**
     * A compiler writes the classes of one round in quick succession. A longer pause is detected by the files that are
     * missing.
     */
    private static final long STILL_FOR_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    /** How long a build may be incomplete before that is worth a line in the log. Most are only under way. */
    private static final long QUIET_FOR_NANOS = TimeUnit.SECONDS.toNanos(5);

    final Project project;
    private Map<Path, String> seen;
    private long seenSince = System.nanoTime();
    private boolean isRead;
    private @Nullable String unreported;
    private @Nullable ProjectBuild latest;
    private @Nullable ProjectBuild installed;

    FollowedProject(Project project) {
        this.project = project;
        this.seen = stamp();
    }

    private Map<Path, String> stamp() {
        return stamp(project.inputs());
    }

    /** The size and the times of each file at or below some paths. */
    static Map<Path, String> stamp(List<Path> inputs) {
        Map<Path, String> stamp = new HashMap<>();
        for (Path input : inputs) {
            try {
                for (Path file : FileTrees.files(input)) {
                    stamp.put(file, FileStamps.attributes(file));
                }
            } catch (IOException e) {
                stamp.put(input, ErrorText.describe(e));
            }
        }
        return stamp;
    }

    /** Checks the files, and returns whether they have stopped changing. */
    boolean look() {
        Map<Path, String> now = stamp();
        if (!now.equals(seen)) {
            seen = now;
            seenSince = System.nanoTime();
            isRead = false;
            unreported = null;
        } else if (System.nanoTime() - seenSince > QUIET_FOR_NANOS) {
            report();
        }
        return System.nanoTime() - seenSince >= STILL_FOR_NANOS;
    }

    /** Reads the files unless they are as they were last read, and tells whether they are a whole build. */
    boolean readIfChanged() {
        if (isRead) {
            return false;
        }
        isRead = true;
        try {
            var build = new ProjectBuild(project, latest, true);
            if (!stamp().equals(seen)) {
                isRead = false;
                return false;
            }
            latest = build;
            return true;
        } catch (BadInput e) {
            unreported = e.getMessage();
            return false;
        }
    }

    void report() {
        if (unreported != null) {
            Log.CORE.warn("{} The mod stays as it is until the next build.", unreported);
            unreported = null;
        }
    }

    /** Its last whole build, if the home does not have that. */
    Optional<ProjectBuild> pending() {
        return Optional.ofNullable(latest).filter(build -> !build.isSameAs(installed));
    }

    Optional<ProjectBuild> latest() {
        return Optional.ofNullable(latest);
    }

    /** Returns the name that the mod had before, if it has been renamed. */
    Optional<String> installed(ProjectBuild build) {
        Optional<String> before =
                Optional.ofNullable(installed).map(old -> old.manifest().name());
        installed = build;
        return before.filter(name -> !name.equalsIgnoreCase(build.manifest().name()));
    }
}
