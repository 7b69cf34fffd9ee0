package dev.lamella.runtime.archive;

import dev.lamella.api.ModRefusal;
import dev.lamella.core.Lamella;
import dev.lamella.runtime.log.Log;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Maintains the two class-data archives that {@code bin/lamella} chooses between. The installation's archive has classes of the JDK and of Lamella,
 * and serves a home that has no {@link HomeArchive} yet. The JVM itself refuses an archive once Java or Lamella has changed.
 *
 * <p>Where the installation has none, the launcher has the JVM list the classes that it loads, and after the start a second JVM
 * makes the archive from that list. Unlike an archive that is written at exit, this one is there even if the process is killed later.
 */
public final class ClassArchive {
    private static final int SETTLING_SECONDS = 2;
    private static final int PATIENCE_SECONDS = 25;

    private final @Nullable Path archive = pathIn("lamella.archive");
    private final @Nullable Path inUse = pathIn("lamella.archiveInUse");
    private final @Nullable Path classList = pathIn("lamella.classList");
    private final @Nullable Path ofHome = pathIn("lamella.homeArchive");
    private final CountDownLatch exiting = new CountDownLatch(1);
    private volatile @Nullable Thread maker;
    private volatile @Nullable HomeArchive home;

    /** Takes the paths from the system properties that the launcher has set. */
    public ClassArchive() {}

    private static @Nullable Path pathIn(String property) {
        String path = System.getProperty(property);
        return path == null ? null : Path.of(path);
    }

    /** Drops an archive that the JVM has refused, makes the missing ones in the background, and adds the command {@code class-archive}. */
    public void maintain(Lamella lamella) {
        boolean refused =
                inUse != null && !System.getProperty("java.vm.info", "").contains("sharing");
        if (inUse != null && refused) {
            ArchiveWriter.discard(inUse);
        }
        if (archive != null && classList != null) {
            var thread = new Thread(() -> make(archive, classList), "lamella-archive");
            thread.setDaemon(true);
            thread.start();
            maker = thread;
        }
        try {
            lamella.commands()
                    .register("class-archive", "Writes this home's class-data archive now", words -> renewNow());
            if (ofHome != null) {
                var own = new HomeArchive(ofHome, ofHome.equals(inUse) && !refused, lamella);
                home = own;
                own.follow();
            }
        } catch (IllegalStateException stopped) {
            // A mod has stopped the runtime during its start.
        }
    }

    private String renewNow() throws InterruptedException {
        HomeArchive own = home;
        if (own == null) {
            throw new ModRefusal(
                    "This process has no folder for archives. Start it with bin/lamella, and set XDG_CACHE_HOME to "
                            + "a folder that this user owns, with no : or % in its path.");
        }
        return own.renewNow();
    }

    /** Lets the installation's archive be finished, so that the next start has it however short this run was. */
    public void finish() {
        exiting.countDown();
        Thread thread = maker;
        maker = null;
        HomeArchive own = home;
        try {
            if (own != null) {
                own.stop();
            }
            if (thread != null) {
                thread.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (classList != null) {
            ArchiveWriter.discard(classList);
        }
    }

    private void make(Path archive, Path classList) {
        try {
            // The classes of the first commands belong in it too.
            exiting.await(SETTLING_SECONDS, TimeUnit.SECONDS);
            String listed = Files.readString(classList, StandardCharsets.ISO_8859_1);
            // The JVM is still writing the last line.
            Stream<String> lines =
                    listed.substring(0, listed.lastIndexOf('\n') + 1).lines();
            List<String> chosen = ArchiveWriter.withoutMods(Stream.concat(lines, ArchiveWriter.trainingList().stream()))
                    .toList();
            try {
                ArchiveWriter.write(archive, chosen, true);
            } catch (IOException e) {
                // Java 17 cannot archive from a module path with a space in it. The JDK's classes alone are still worth
                // having.

                ArchiveWriter.write(archive, chosen, false);
            }
        } catch (IOException | InterruptedException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("No class-data archive was made: {}", e.toString());
        } finally {
            ArchiveWriter.discard(classList);
        }
    }
}
