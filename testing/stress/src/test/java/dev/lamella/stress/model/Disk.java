package dev.lamella.stress.model;

import com.google.gson.Gson;
import dev.lamella.api.Manifest;
import dev.lamella.stress.Puppets;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the mods of a home, and sees which private copies the runtime keeps of them. */
final class Disk {
    /** A resource in each mod's library that holds its version, to tell which files a running mod came from. */
    static final String VERSION_RESOURCE = "-version.txt";

    private static final String LIBRARY = "-library.jar";

    private final Path home;

    Disk(Path home) {
        this.home = home;
        TestFiles.write(home.resolve("mods/.keep"), "");
    }

    void write(Spec spec) {
        String name = spec.name();
        Path folder = home.resolve("mods").resolve(name);
        if (Files.exists(folder)) {
            TestFiles.delete(folder);
        }
        // A deleted mod has them too, as after remove: it may still be restarted as a dependent.
        TestFiles.write(folder.resolve("config/config.json"), "{\"revision\": " + spec.revision() + "}");
        if (spec.condition() == Spec.Condition.DELETED) {
            return;
        }
        boolean custom = spec.type() == Spec.Type.CUSTOM;
        String entry = name + (custom ? "-entry.txt" : "-entry.jar");
        if (custom) {
            TestFiles.write(folder.resolve(entry), spec.version());
        } else {
            LinkedJars.of(spec).writeTo(folder.resolve(entry));
        }
        Path library = folder.resolve("lib").resolve(name + LIBRARY);
        if (spec.condition() == Spec.Condition.DAMAGED_LIBRARY) {
            TestFiles.write(library, "no jar");
        } else {
            new TestJar().resource(name + VERSION_RESOURCE, spec.version()).writeTo(library);
        }
        String manifest = new Gson().toJson(manifest(spec, entry));
        TestFiles.write(
                folder.resolve("manifest.json"),
                spec.condition() == Spec.Condition.BAD_MANIFEST ? manifest.substring(1) : manifest);
    }

    private static Map<String, Object> manifest(Spec spec, String entry) {
        String type = switch (spec.type()) {
            case NATIVE -> Manifest.NATIVE;
            case PRELOAD -> Manifest.PRELOAD_NATIVE;
            case CUSTOM -> Puppets.TYPE;
        };
        return Map.of(
                "name",
                spec.name(),
                "entry",
                entry,
                "type",
                type,
                "version",
                spec.version(),
                "passive",
                spec.passive(),
                "overlap",
                spec.overlap(),
                "loadingPhase",
                spec.phase().name().replace("_", ""),
                "dependencies",
                relations(spec, true),
                "optionalDependencies",
                relations(spec, false));
    }

    private static List<Map<String, String>> relations(Spec spec, boolean required) {
        return spec.edges().stream()
                .filter(edge -> edge.required() == required)
                .map(edge ->
                        edge.onlyFirstMajor() ? Map.of("name", edge.to(), "version", "^1") : Map.of("name", edge.to()))
                .toList();
    }

    /** The mod of each private copy of an entry, or the path of a copy that belongs to none of the given mods. */
    List<String> copies(Set<String> loaded) {
        Path copies = home.resolve(".lamella/copies");
        List<String> found = new ArrayList<>();
        for (Path file : Files.exists(copies) ? TestFiles.under(copies) : List.<Path>of()) {
            String path = copies.relativize(file).toString();
            String owner = loaded.stream()
                    .filter(name -> path.matches(".*\\b\\d+-" + name + "\\b.*"))
                    .findAny()
                    .orElse(null);
            if (owner == null) {
                found.add(path);
            } else if (path.contains("-entry.")) {
                found.add(owner);
            }
        }
        return found;
    }
}
