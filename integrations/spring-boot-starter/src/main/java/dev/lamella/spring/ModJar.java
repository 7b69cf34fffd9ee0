package dev.lamella.spring;

import dev.lamella.api.Mod;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of a mod's entry jar. */
final class ModJar {
    private final SortedMap<String, ModuleReader> files = new TreeMap<>();

    ModJar(Mod mod) throws IOException {
        for (ResolvedModule module : mod.layer().configuration().modules()) {
            ModuleReader reader = module.reference().open();
            try (Stream<String> names = reader.list()) {
                names.filter(name -> !name.endsWith("/")).forEach(name -> files.putIfAbsent(name, reader));
            }
        }
    }

    Set<String> names() {
        return files.keySet();
    }

    Optional<byte[]> read(String name) throws IOException {
        ModuleReader reader = files.get(name);
        if (reader == null) {
            return Optional.empty();
        }
        try (InputStream in = reader.open(name).orElseThrow()) {
            return Optional.of(in.readAllBytes());
        }
    }
}
