package dev.lamella.benchmark;

import dev.lamella.testkit.TestFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A JVM that runs one host to its end in a folder, with only the named jars. */
record Fork(Setup setup, List<String> jars, String host, Path dir) {
    private static final long PATIENCE_SECONDS = 180;

    /** Makes an empty folder for a fork. */
    static Path emptyFolder(Setup setup, String name) throws IOException {
        Path dir = setup.target().resolve("forks").resolve(name);
        TestFiles.delete(Files.createDirectories(dir));
        return Files.createDirectories(dir);
    }

    /** Returns the host's output, or throws {@link IOException} if it fails or hangs. */
    List<String> run(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(setup.jvmFlags());
        command.addAll(List.of("-cp", setup.classes() + File.pathSeparator + setup.jars(jars)));
        command.add("dev.lamella.benchmark." + host);
        command.addAll(arguments);
        Path output = dir.resolve("output.txt");
        Path log = dir.resolve("errors.txt");
        Process process = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectOutput(output.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw new IOException("it failed, or took more than " + PATIENCE_SECONDS + " s; see " + log);
            }
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
