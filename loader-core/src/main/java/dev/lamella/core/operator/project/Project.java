package dev.lamella.core.operator.project;

import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A mod's source project, in Maven's layout. Its {@code src/main/mod} has the manifest, and all else for the mod's folder. */
public record Project(Path dir) {
    private static final String MOD = "src/main/mod";

    public static Project at(Path dir) throws BadInput {
        if (!isOne(dir)) {
            throw new BadInput(dir.toAbsolutePath().normalize() + " is no mod's project, as it has no " + MOD + "/"
                    + ManifestFormat.MANIFEST + ". `lamella new` writes one.");
        }
        return new Project(dir.toAbsolutePath().normalize());
    }

    public static boolean isOne(Path dir) {
        try {
            return ManifestFormat.manifestIn(dir.resolve(MOD)) != null;
        } catch (IOException e) {
            return false;
        }
    }

    Path modFiles() {
        return dir.resolve(MOD);
    }

    public BuildDescription description() throws BadInput {
        return BuildDescription.read(dir);
    }

    long pomTime() {
        return dir.resolve("pom.xml").toFile().lastModified();
    }

    /** What to try when the mod does not load, if the build tool may know more than the description does; else empty. */
    public String outdatedHint() {
        return pomTime() > dir.resolve(BuildDescription.FILE).toFile().lastModified()
                ? "If it lacks a library or a mod, run `mvn compile` in " + dir + ", as after each change of pom.xml."
                : "";
    }

    /** The files and folders that the mod is made of, and the packages that it needs. A library's jar has its version in its name, and is left out. */
    public List<Path> inputs() {
        List<Path> inputs = new ArrayList<>(List.of(modFiles(), dir.resolve(BuildDescription.FILE)));
        try {
            BuildDescription description = description();
            inputs.addAll(description.classes());
            description.mods().stream().filter(mod -> !isOne(mod)).forEach(inputs::add);
            description.libraries().values().stream().filter(Files::isDirectory).forEach(inputs::add);
        } catch (BadInput unreadable) {
            // Whoever reads the project reports it.
        }
        return inputs;
    }
}
