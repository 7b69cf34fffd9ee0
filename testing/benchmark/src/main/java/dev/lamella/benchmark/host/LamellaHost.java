package dev.lamella.benchmark.host;

import dev.lamella.api.Outcome;
import dev.lamella.core.Lamella;
import java.nio.file.Path;

/** Lamella with its defaults. */
@SuppressWarnings("NullAway.Init")
public final class LamellaHost extends Host {
    private Lamella lamella;

    public static void main(String[] args) {
        new LamellaHost().serve(args);
    }

    @Override
    void start(Path dir, Path storage) {
        lamella = Lamella.at(dir).start();
        if (System.getProperty(CHECKSUM) == null) {
            throw new IllegalStateException("No mod started: " + lamella.mods().statuses());
        }
    }

    @Override
    void reload(String mod) {
        Outcome outcome = lamella.mods().reload(mod).join();
        if (!outcome.ok()) {
            throw new IllegalStateException(outcome.toString());
        }
    }

    @Override
    void stop() {
        lamella.close();
    }
}
