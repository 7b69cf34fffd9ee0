package dev.lamella.core;

import dev.lamella.api.Manifest;
import dev.lamella.core.operator.project.BuildDescription;
import dev.lamella.core.operator.project.NeededMods;
import dev.lamella.core.operator.project.Project;
import dev.lamella.core.operator.project.ProjectBuild;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mod's source project, for build tools and tests. Its {@code src/main/mod} has the manifest and whatever else belongs in the
 * mod's folder, and its classes are in {@code target/classes} unless it has been {@linkplain #describe described} otherwise.
 * The message of each {@link IOException} is for the user.
 */
public final class ModProject {
    private final Project project;

    private ModProject(Project project) {
        this.project = project;
    }

    /** The project in that folder; empty if it has no {@code src/main/mod/manifest.json}. */
    public static Optional<ModProject> in(Path dir) {
        return Project.isOne(dir)
                ? Optional.of(new ModProject(new Project(dir.toAbsolutePath().normalize())))
                : Optional.empty();
    }

    /**
     * The project that a compiled class, such as a test, belongs to.
     *
     * @throws IOException if no folder above the class is a mod's project
     */
    public static ModProject of(Class<?> compiled) throws IOException {
        Path classes = Path.of(URI.create(
                compiled.getProtectionDomain().getCodeSource().getLocation().toString()));
        return Stream.iterate(classes, Objects::nonNull, Path::getParent)
                .flatMap(folder -> in(folder).stream())
                .findFirst()
                .orElseThrow(() -> new IOException("No folder above " + classes
                        + " has a src/main/mod/manifest.json, so this test belongs to no mod."));
    }

    /** The project's folder. */
    public Path dir() {
        return project.dir();
    }

    /**
     * Records what only the build tool knows, in {@code target/lamella/build.json}.
     *
     * @param libraries the jar or the folder of classes for each file name in {@code lib/}
     * @param mods the packages and the projects of the mods that this one needs, however indirectly
     */
    public void describe(String version, Path classes, Map<String, Path> libraries, List<Path> mods)
            throws IOException {
        new BuildDescription(version, List.of(classes), libraries, mods).write(project.dir());
    }

    /** The folders and jars of a test's class path that belong to this mod or to a mod that it needs. */
    public List<Path> classPath() throws IOException {
        List<Path> paths = new ArrayList<>();
        try {
            paths.addAll(project.description().classes());
            for (Path mod : neededMods(List.of())) {
                // A build takes another module's classes, or its jar if it has been packed by then.
                paths.add(Project.isOne(mod) ? mod.resolve("target") : mod);
            }
        } catch (BadInput e) {
            throw new IOException(e.getMessage(), e);
        }
        return paths;
    }

    /** The {@link #neededMods} as packages that can be installed. Each project among them is packed into a folder. */
    public List<Path> packNeededMods(Path parent, List<Path> given) throws IOException {
        List<Path> packages = new ArrayList<>();
        for (Path mod : neededMods(given)) {
            Optional<ModProject> other = in(mod);
            packages.add(other.isPresent() ? other.get().packInto(parent).folder() : mod);
        }
        return packages;
    }

    /**
     * Returns the packages and projects to run beside this mod: first those given, then the {@code mods} of its
     * description. If two of them are for the same mod, the first is used.
     */
    public List<Path> neededMods(List<Path> given) throws IOException {
        try {
            return NeededMods.firstOfEach(
                    Stream.concat(given.stream(), project.description().mods().stream())
                            .toList(),
                    List.of());
        } catch (BadInput e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Its manifest, with the project's version. The classes must have been compiled. */
    public Manifest manifest() throws IOException {
        try {
            return new ProjectBuild(project, null, false).manifest();
        } catch (BadInput e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** A sentence to add to the mod's problems, if its description is older than its {@code pom.xml}; else empty. */
    public String outdatedHint() {
        return project.outdatedHint();
    }

    /**
     * A mod's folder, ready to be installed.
     *
     * @param folder the folder
     * @param manifest its manifest, with the project's version
     * @param warnings what is odd about that manifest
     */
    public record Packed(Path folder, Manifest manifest, List<String> warnings) {}

    /**
     * Writes the mod's folder into another, from the classes as they are now.
     *
     * @throws IOException also if the manifest is wrong, or the classes are not a complete build
     */
    public Packed packInto(Path parent) throws IOException {
        return pack(parent, null);
    }

    /** As {@link #packInto(Path)}, with the jar that the build has made of the classes. */
    public Packed packInto(Path parent, Path entryJar) throws IOException {
        return pack(parent, entryJar);
    }

    private Packed pack(Path parent, @Nullable Path entryJar) throws IOException {
        try {
            var build = new ProjectBuild(project, null, false);
            return new Packed(build.writeInto(parent, entryJar), build.manifest(), build.warnings());
        } catch (BadInput e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
