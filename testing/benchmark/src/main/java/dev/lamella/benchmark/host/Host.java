package dev.lamella.benchmark.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/**
 * Starts the mods, then answers a command a line, in JSON as {@code lamella run --json} does. Its arguments are the
 * folder that holds {@code mods/}, the last mod's name, and a folder for the contender's own files.
 */
public abstract class Host {
    /** The system property to which each mod adds its value when it starts. */
    public static final String CHECKSUM = "benchmark.checksum";

    private static final int WARM_UP_RELOADS = 600;
    private static final int TIMED_RELOADS = 101;

    Host() {}

    /** Returns when all mods have started. */
    abstract void start(Path dir, Path storage) throws Exception;

    /** Replaces a mod from its file, and starts it again. */
    abstract void reload(String mod) throws Exception;

    abstract void stop() throws Exception;

    final void serve(String[] args) {
        try {
            start(Path.of(args[0]), Path.of(args[2]));
            var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String line = input.readLine(); line != null && !line.equals("stop"); line = input.readLine()) {
                String figures = switch (line) {
                    case "heap" -> heap();
                    case "reload" -> reloads(args[1]);
                    default -> "";
                };
                System.out.println("{" + figures + "\"output\": \"" + System.getProperty(CHECKSUM) + "\"}");
            }
            stop();
        } catch (Throwable e) {
            // A framework's threads would keep a failed launch alive.
            e.printStackTrace(System.err);
            System.exit(1);
        }
    }

    private static String heap() {
        System.gc();
        return "\"bytes\": "
                + (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) + ", ";
    }

    private String reloads(String mod) throws Exception {
        long[] nanos = new long[WARM_UP_RELOADS + TIMED_RELOADS];
        for (int i = 0; i < nanos.length; i++) {
            long before = System.nanoTime();
            reload(mod);
            nanos[i] = System.nanoTime() - before;
        }
        Arrays.sort(nanos, WARM_UP_RELOADS, nanos.length);
        return "\"count\": " + nanos.length + ", \"nanos\": " + nanos[WARM_UP_RELOADS + TIMED_RELOADS / 2] + ", ";
    }

    static File[] sortedMods(Path dir) {
        File[] mods = Objects.requireNonNull(dir.resolve("mods").toFile().listFiles());
        Arrays.sort(mods);
        return mods;
    }
}
