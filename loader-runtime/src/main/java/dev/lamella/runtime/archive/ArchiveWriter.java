package dev.lamella.runtime.archive;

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
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Has a second JVM write an archive from a list of classes, so that this JVM is not paused for it. */
final class ArchiveWriter {
    private static final int ARCHIVES_KEPT = 8;

    // The options that an archive depends on. Others, such as an agent or a log file, must not run twice.
    private static final String HEAP_OPTIONS = "(-Xmx|-XX:[+-]Use|-XX:MaxRAM|-XX:ObjectAlignment).*";
    private static final String MODULE_OPTIONS = "(--module-path|--add-modules|--enable-native-access)=.*";

    // A JVM with an agent, another collector or other modules would refuse an archive of linked classes as a whole.
    private static final String SUITS_LINKING = "(-Xm[snx]|-Xss|-Xlog|-D(?!com\\.sun\\.management|java\\.s)"
            + "|-XX:(\\+Use(G1|Serial|Parallel)GC|\\w+RAM|Max|\\+DisplayVM|DumpLoadedClassList|SharedArchiveFile|OnError|\\+?HeapDump|\\+ExitOn)"
            + "|--module-path|--enable-native-access).*";
    private static final int FIRST_JAVA_THAT_LINKS = 25;

    private ArchiveWriter() {}

    /** Whether this JVM accepts an ahead-of-time cache, whose classes are loaded and linked already. */
    private static boolean links() {
        return Runtime.version().feature() >= FIRST_JAVA_THAT_LINKS
                && options().allMatch(option -> option.matches(SUITS_LINKING));
    }

    static List<String> trainingList() throws IOException, InterruptedException {
        return TrainingRun.classList(java(true), Files.createTempDirectory("lamella-training"));
    }

    /** Leaves the mods' classes out of a list that a JVM has written, and the numbers by which those name their supertypes. */
    static Stream<String> withoutMods(Stream<String> lines) {
        return lines.filter(line -> !line.contains(" source: ")).map(line -> line.replaceFirst(" id: \\d+$", ""));
    }

    /** A file beside the archive that only this process uses. */
    static Path scratch(Path archive, String ending) {
        return Path.of(archive + "." + ProcessHandle.current().pid() + ending);
    }

    /**
     * Replaces the archive in one step. An interrupt ends the second JVM.
     *
     * @param withLamella whether the archive is to have the module path's classes too, or only the JDK's
     */
    static void write(Path archive, List<String> classList, boolean withLamella)
            throws IOException, InterruptedException {
        Path cache = Objects.requireNonNull(archive.getParent());
        Path list = scratch(archive, ".list");
        Path output = scratch(archive, ".log");
        Path draft = scratch(archive, ".draft");
        ProcessBuilder java = java(withLamella).directory(cache.toFile());
        java.command()
                .addAll(List.of("-Xshare:dump", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + draft));
        if (withLamella && links()) {
            java.command().add("-XX:+AOTClassLinking");
        }
        if (withLamella) {
            java.command()
                    .addAll(List.of("--module", ArchiveWriter.class.getModule().getName()));
        }
        try {
            Files.write(list, classList, StandardCharsets.ISO_8859_1);
            if (!succeeds(java.redirectOutput(output.toFile()))) {
                List<String> said = Files.readAllLines(output, StandardCharsets.ISO_8859_1);
                throw new IOException("The JVM that writes it has failed: "
                        + String.join(" ", said.subList(Math.max(0, said.size() - 5), said.size())));
            }
            try (FileChannel written = FileChannel.open(draft)) {
                written.force(true);
            }
            Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            prune(cache);
        } finally {
            discard(list);
            discard(output);
            discard(draft);
        }
    }

    /** Runs a process to its end. An interrupt ends it. */
    static boolean succeeds(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.start();
        try {
            return process.waitFor() == 0;
        } finally {
            process.destroyForcibly().waitFor();
        }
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

    /** The file that lists the mods' classes in an archive. */
    static Path indexOf(Path archive) {
        return Path.of(archive.toString().replaceFirst("\\.jsa$", ".index"));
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
                discard(indexOf(file.getKey()));
            }
        }
    }

    static void discard(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("{} stays in the cache: {}", file, e.toString());
        }
    }
}
