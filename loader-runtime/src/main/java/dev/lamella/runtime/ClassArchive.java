package dev.lamella.runtime;

import dev.lamella.runtime.log.Log;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The class-data archive that {@code bin/lamella} starts the JVM with. It holds classes of the JDK and of Lamella, never
 * of a mod, and the JVM itself refuses it once either has changed.
 *
 * <p>Where there is none, the launcher has the JVM list the classes that it loads, and after the start a second JVM
 * makes the archive from that list. Unlike an archive written at exit, this one is there even if the process is killed
 * later, and can hold the JDK's classes. From Java 25 on it is an ahead-of-time cache, whose classes are loaded and linked already.
 */
final class ClassArchive {
    private static final int ARCHIVES_KEPT = 4;
    private static final int SETTLING_SECONDS = 2;
    private static final int PATIENCE_SECONDS = 25;

    // The options that an archive depends on. Others, such as an agent or a log file, must not run twice.
    private static final String HEAP_OPTIONS = "(-Xmx|-XX:[+-]Use|-XX:MaxRAM|-XX:ObjectAlignment).*";
    private static final String MODULE_OPTIONS = "(--module-path|--add-modules|--enable-native-access)=.*";

    // A JVM with an agent, another collector or other modules would refuse an archive of linked classes as a whole.
    private static final String SUITS_LINKING = "(-Xm[snx]|-Xss|-Xlog|-D(?!com\\.sun\\.management|java\\.s)"
            + "|-XX:(\\+Use(G1|Serial|Parallel)GC|\\w+RAM|Max|\\+DisplayVM|DumpLoadedClassList|\\+?HeapDump|\\+ExitOn)"
            + "|--module-path|--enable-native-access).*";
    private static final int FIRST_JAVA_THAT_LINKS = 25;

    private final @Nullable String archive;
    private final @Nullable String classList;
    private final CountDownLatch exiting = new CountDownLatch(1);
    private volatile @Nullable Thread maker;

    private ClassArchive(@Nullable String archive, @Nullable String classList) {
        this.archive = archive;
        this.classList = classList;
    }

    static ClassArchive fromLauncher() {
        return new ClassArchive(System.getProperty("lamella.archive"), System.getProperty("lamella.classList"));
    }

    /** Makes the archive in the background if it is wanted, and drops one that the JVM has refused. */
    void maintain() {
        if (archive != null && classList != null) {
            var thread = new Thread(() -> make(Path.of(archive), Path.of(classList)), "lamella-archive");
            thread.setDaemon(true);
            thread.start();
            maker = thread;
        } else if (archive != null && !System.getProperty("java.vm.info", "").contains("sharing")) {
            discard(Path.of(archive));
        }
    }

    /** Lets the archive be finished, so that the next start has it however short this run was. */
    void finish() {
        exiting.countDown();
        Thread thread = maker;
        maker = null;
        try {
            if (thread != null) {
                thread.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (classList != null) {
            discard(Path.of(classList));
        }
    }

    private void make(Path archive, Path classList) {
        Path chosen = Path.of(classList + ".chosen");
        Path draft = Path.of(classList + ".draft");
        try {
            // The classes of the first commands belong in it too.
            exiting.await(SETTLING_SECONDS, TimeUnit.SECONDS);
            String listed = Files.readString(classList, StandardCharsets.ISO_8859_1);
            // The JVM is still writing the last line. A class with a source is a mod's.
            Stream<String> lines =
                    listed.substring(0, listed.lastIndexOf('\n') + 1).lines();
            boolean links = Runtime.version().feature() >= FIRST_JAVA_THAT_LINKS
                    && options().allMatch(option -> option.matches(SUITS_LINKING));
            if (links) {
                // The two lists number their classes alike, and only a mod's classes need numbers.
                lines = Stream.concat(
                                lines,
                                TrainingRun.classList(java(true), Files.createTempDirectory("lamella-training"))
                                        .stream())
                        .map(line -> line.replaceFirst(" id: \\d+$", ""));
            }
            Files.write(
                    chosen, lines.filter(line -> !line.contains(" source: ")).toList(), StandardCharsets.ISO_8859_1);
            // Java 17 cannot archive from a module path with a space in it. The JDK's classes alone are still worth
            // having.
            if (dump(chosen, draft, true, links) || dump(chosen, draft, false, false)) {
                try (FileChannel written = FileChannel.open(draft)) {
                    written.force(true);
                }
                Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            }
            prune(Objects.requireNonNull(archive.getParent()));
        } catch (IOException | InterruptedException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("No class-data archive was made: {}", e.toString());
        } finally {
            Stream.of(classList, chosen, draft).forEach(ClassArchive::discard);
        }
    }

    private static boolean dump(Path classList, Path archive, boolean withLamella, boolean links)
            throws IOException, InterruptedException {
        ProcessBuilder java = java(withLamella);
        java.command()
                .addAll(List.of(
                        "-Xshare:dump", "-XX:SharedClassListFile=" + classList, "-XX:SharedArchiveFile=" + archive));
        if (links) {
            java.command().add("-XX:+AOTClassLinking");
        }
        if (withLamella) {
            java.command().addAll(List.of("--module", Main.class.getModule().getName()));
        }
        return java.start().waitFor() == 0;
    }

    /** A silent JVM with those of this one's options that an archive depends on. */
    private static ProcessBuilder java(boolean withLamella) {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        options()
                .filter(option -> option.matches(HEAP_OPTIONS) || (withLamella && option.matches(MODULE_OPTIONS)))
                .forEach(command::add);
        var builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    private static Stream<String> options() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream();
    }

    /** Deletes the oldest archives, and the drafts of processes that were killed. */
    private static void prune(Path cache) throws IOException {
        long anHourAgo = System.currentTimeMillis() - TimeUnit.HOURS.toMillis(1);
        Map<Path, Long> modified = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(cache, "*.jsa*")) {
            files.forEach(file -> modified.put(file, file.toFile().lastModified()));
        }
        int archives = 0;
        for (Map.Entry<Path, Long> file : modified.entrySet().stream()
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .toList()) {
            if (file.getKey().toString().endsWith(".jsa") ? ++archives > ARCHIVES_KEPT : file.getValue() < anHourAgo) {
                discard(file.getKey());
            }
        }
    }

    private static void discard(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("{} stays in the cache: {}", file, e.toString());
        }
    }
}
