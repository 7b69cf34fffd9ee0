package dev.lamella.benchmark.host;

import java.io.File;
import java.nio.file.Path;

/** Calls each mod's entry on the one class path, in the order of their names. */
public final class FlatHost extends Host {
    public static void main(String[] args) {
        new FlatHost().serve(args);
    }

    @Override
    void start(Path dir, Path storage) throws ReflectiveOperationException {
        for (File jar : sortedMods(dir)) {
            Class<?> entry = Class.forName(jar.getName().replace(".jar", ".Entry"));
            entry.asSubclass(Runnable.class).getConstructor().newInstance().run();
        }
    }

    @Override
    void reload(String mod) {
        throw new UnsupportedOperationException("A class path cannot reload");
    }

    @Override
    void stop() {}
}
