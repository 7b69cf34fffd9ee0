package dev.lamella.benchmark.host;

import dev.lamella.core.Lamella;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/** Times a call from Java into a script's service. Its working folder is a home that has the script engine. */
public final class ScriptHost {
    private static final int CALLS = 200_000;
    private static final int ROUNDS = 6;

    private ScriptHost() {}

    public static void main(String[] args) throws Exception {
        Path script = Files.createDirectories(Path.of("mods/adder"));
        Files.writeString(
                script.resolve("manifest.json"), "{\"name\": \"adder\", \"type\": \"js\", \"entry\": \"main.js\"}");
        Files.writeString(script.resolve("main.js"), """
                const Operator = Java.type("java.util.function.IntUnaryOperator");
                function onEnable() { mod.services().provide(Operator, new Operator(n => n + 1)); }
                """);
        try (Lamella lamella = Lamella.at(Path.of("")).start()) {
            IntUnaryOperator next =
                    lamella.services().find(IntUnaryOperator.class).orElseThrow();
            for (int round = 1; round <= ROUNDS; round++) {
                long start = System.nanoTime();
                int count = 0;
                while (count < CALLS) {
                    count = next.applyAsInt(count);
                }
                System.out.println("    round " + round + ": " + (System.nanoTime() - start) / CALLS + " ns a call");
            }
        }
    }
}
