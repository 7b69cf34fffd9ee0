package dev.lamella.runtime.archive;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs Lamella to its end in a home of its own, for a list of the classes and lambdas that it links. A JVM completes that list only as it
 * exits. Without it, an ahead-of-time cache has no lambdas, and is slower than a plain archive.
 */
final class TrainingRun {
    private TrainingRun() {}

    /** {@code java} is a JVM with Lamella's module path. The empty folder {@code home} is deleted afterwards. */
    static List<String> classList(ProcessBuilder java, Path home) throws IOException, InterruptedException {
        try {
            // Any modular jar that needs only java.base serves as a mod. None of its classes is loaded.
            URI jar = ModuleLayer.boot()
                    .configuration()
                    .findModule("org.objectweb.asm")
                    .orElseThrow()
                    .reference()
                    .location()
                    .orElseThrow();
            Path mod = Files.createDirectories(home.resolve("mods/training"));
            Files.copy(Path.of(jar), mod.resolve("entry.jar"));
            Files.writeString(
                    mod.resolve("manifest.json"),
                    "{\"name\": \"training\", \"version\": \"1.0.0\", \"entry\": \"entry.jar\"}");
            Path list = home.resolve("classes.txt");
            java.command()
                    .addAll(List.of(
                            "-XX:DumpLoadedClassList=" + list,
                            "--module",
                            TrainingRun.class.getModule().getName(),
                            "run",
                            "--json",
                            // This spelling is parsed by picocli, whose classes the other subcommands need.
                            "--home=" + home));
            java.redirectInput(
                    Files.writeString(home.resolve("commands.txt"), "list\nreload training\nlock mods.lock\nstop\n")
                            .toFile());
            if (!ArchiveWriter.succeeds(java.directory(home.toFile()))) {
                throw new IOException("The training run failed");
            }
            return Files.readAllLines(list, StandardCharsets.ISO_8859_1);
        } finally {
            delete(home);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
