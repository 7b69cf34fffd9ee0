package dev.lamella.stress.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.HomeException;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Another process, with a home of its own on the sandbox's mods folder. It starts, or removes a mod, whenever it is asked to. */
final class SecondHome implements AutoCloseable {
    private static final String ANSWER = "answer: ";

    private final Process process;

    SecondHome(Path home, Path mods) {
        TestFiles.write(
                home.resolve("lamella.json"),
                "{\"callbackTimeoutSeconds\": 0.001, \"modsPath\": \"%s\"}"
                        .formatted(mods.toString().replace('\\', '/')));
        try {
            process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            SecondHome.class.getName(),
                            home.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What it says to {@code start}, or to a command for a stopped home. */
    String ask(String line) {
        try {
            process.outputWriter(UTF_8).append(line).append('\n').flush();
            return process.inputReader(UTF_8)
                    .lines()
                    .filter(printed -> printed.startsWith(ANSWER))
                    .findFirst()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> System.out.println(ANSWER + answer(Path.of(args[0]), line)));
    }

    private static String answer(Path home, String line) {
        try {
            if (!line.equals("start")) {
                return Lamella.at(home).offline(List.of(line.split(" ", 0))).toString();
            }
            Lamella.at(home).start().close();
            return "started";
        } catch (HomeException e) {
            return e.getMessage();
        }
    }
}
