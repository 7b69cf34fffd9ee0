package dev.lamella.benchmark.live;

import dev.lamella.benchmark.live.api.Counter;
import dev.lamella.core.Lamella;
import java.io.IOException;
import java.nio.file.Path;

/** Lamella, with one handle kept for all calls. */
@SuppressWarnings("NullAway.Init")
public final class LamellaLiveHost extends LiveHost {
    private Lamella lamella;
    private Counter handle;

    public static void main(String[] args) {
        new LamellaLiveHost().measure(args);
    }

    @Override
    void start() {
        lamella = Lamella.at(Path.of("").toAbsolutePath())
                .sharePackages("host", Counter.class.getClassLoader(), Counter.class.getPackageName())
                .start();
        handle = lamella.services().find(Counter.class).orElseThrow();
    }

    @Override
    boolean update(String version) throws IOException {
        install(version);
        return lamella.mods().reload("counter").join().ok();
    }

    @Override
    Counter counter() {
        return handle;
    }
}
