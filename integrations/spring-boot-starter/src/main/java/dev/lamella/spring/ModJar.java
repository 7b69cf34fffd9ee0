package dev.lamella.spring;

import dev.lamella.api.Mod;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a mod's entry jar. */
final class ModJar {
    private final SortedMap<String, ModuleReader> files = new TreeMap<>();

    private @Nullable SortedMap<String, String> classFiles;

    ModJar(Mod mod) throws IOException {
        for (ResolvedModule module : mod.layer().configuration().modules()) {
            ModuleReader reader = module.reference().open();
            try (Stream<String> names = reader.list()) {
                names.filter(name -> !name.endsWith("/")).forEach(name -> files.putIfAbsent(name, reader));
            }
        }
    }

    /** A class whose file has this text, such as an annotation's descriptor. Reflection drops an annotation whose class is missing. */
    Optional<String> mentioning(String text) throws IOException {
        return classFiles().entrySet().stream()
                .filter(file -> file.getValue().contains(text))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Read on first use: an enable needs only the names and the settings. */
    private SortedMap<String, String> classFiles() throws IOException {
        if (classFiles == null) {
            SortedMap<String, String> all = new TreeMap<>();
            for (String name : files.keySet()) {
                if (name.endsWith(".class")) {
                    all.put(
                            name.replaceFirst("\\.class$", "").replace('/', '.'),
                            new String(read(name).orElseThrow(), StandardCharsets.ISO_8859_1));
                }
            }
            classFiles = all;
        }
        return classFiles;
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
