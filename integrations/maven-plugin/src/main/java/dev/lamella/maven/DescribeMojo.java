package dev.lamella.maven;

import dev.lamella.core.ModProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarFile;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** Records the mod's version, its libraries and the mods that it needs, for its tests, {@code run --dev} and the other goals. */
@Mojo(
        name = "describe",
        defaultPhase = LifecyclePhase.PROCESS_RESOURCES,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class DescribeMojo extends ModMojo {
    /** Needed mods that are in no Maven repository, each as a jar, a zip or a folder. */
    @Parameter
    private List<File> mods = new ArrayList<>();

    @Override
    void execute(ModProject mod) throws IOException, RepositoryException, MojoFailureException {
        Set<Path> needed = new LinkedHashSet<>();
        mods.forEach(file -> needed.add(file.toPath()));
        addMods(provided(project), needed, new HashSet<>());
        mod.describe(
                project.getVersion(),
                Path.of(project.getBuild().getOutputDirectory()),
                libraries(),
                List.copyOf(needed));
    }

    private Map<String, Path> libraries() throws IOException, MojoFailureException {
        Map<String, Path> libraries = new HashMap<>();
        for (org.apache.maven.artifact.Artifact library : project.getArtifacts()) {
            // Every mod gets these from the runtime.
            boolean shared = Set.of("dev.lamella:loader-api", "org.slf4j:slf4j-api")
                    .contains(library.getGroupId() + ":" + library.getArtifactId());
            if (shared
                    || !Set.of("compile", "runtime").contains(library.getScope())
                    || !library.getArtifactHandler().isAddedToClasspath()) {
                continue;
            }
            if (inReactor(RepositoryUtils.toArtifact(library))
                    .filter(DescribeMojo::isMod)
                    .isPresent()) {
                throw new MojoFailureException(
                        library.getId() + " is a mod, and would be copied into lib/. Give it the scope provided.");
            }
            String name = library.getArtifactId() + "-" + library.getBaseVersion()
                    + (library.hasClassifier() ? "-" + library.getClassifier() : "") + ".jar";
            libraries.put(
                    libraries.containsKey(name) ? library.getGroupId() + "-" + name : name,
                    library.getFile().toPath());
        }
        return libraries;
    }

    private List<Artifact> provided(MavenProject of) {
        return provided(of.getDependencies().stream()
                .map(dependency -> RepositoryUtils.toDependency(
                        dependency, session.getRepositorySession().getArtifactTypeRegistry()))
                .toList());
    }

    /** Where a version is a range, it is the one that Maven has chosen for this build. */
    private List<Artifact> provided(List<Dependency> dependencies) {
        return dependencies.stream()
                .filter(dependency -> dependency.getScope().equals("provided"))
                .map(Dependency::getArtifact)
                .map(artifact -> Optional.ofNullable(
                                project.getArtifactMap().get(artifact.getGroupId() + ":" + artifact.getArtifactId()))
                        .map(chosen -> artifact.setVersion(chosen.getBaseVersion()))
                        .orElse(artifact))
                .toList();
    }

    /** Maven does not follow the provided dependencies of a dependency, but a mod cannot start without its own. */
    private void addMods(List<Artifact> artifacts, Set<Path> found, Set<String> seen)
            throws IOException, RepositoryException {
        for (Artifact artifact : artifacts) {
            if (artifact.getArtifactId().equals("loader-api")
                    || !seen.add(artifact.getGroupId() + ":" + artifact.getArtifactId())) {
                continue;
            }
            Optional<MavenProject> sibling = inReactor(artifact);
            if (sibling.isPresent()) {
                if (isMod(sibling.get())) {
                    found.add(sibling.get().getBasedir().toPath());
                    addMods(provided(sibling.get()), found, seen);
                }
                continue;
            }
            Optional<Path> packed = packageOf(artifact);
            if (packed.isPresent()) {
                found.add(packed.get());
                var request = new ArtifactDescriptorRequest(artifact, project.getRemoteProjectRepositories(), null);
                addMods(
                        provided(repositories
                                .readArtifactDescriptor(session.getRepositorySession(), request)
                                .getDependencies()),
                        found,
                        seen);
            }
        }
    }

    private Optional<MavenProject> inReactor(Artifact artifact) {
        return session.getProjects().stream()
                .filter(other -> other.getGroupId().equals(artifact.getGroupId())
                        && other.getArtifactId().equals(artifact.getArtifactId())
                        && other.getVersion().equals(artifact.getBaseVersion()))
                .findFirst();
    }

    private static boolean isMod(MavenProject other) {
        return ModProject.in(other.getBasedir().toPath()).isPresent();
    }

    /** The jar itself if it is a jar mod, or else the zip that was published beside it. A host's API has neither. */
    private Optional<Path> packageOf(Artifact artifact) throws IOException {
        Optional<Path> jar = resolve(artifact);
        return jar.isPresent() && isMod(jar.get())
                ? jar
                : resolve(new DefaultArtifact(
                        artifact.getGroupId(),
                        artifact.getArtifactId(),
                        PackageMojo.CLASSIFIER,
                        "zip",
                        artifact.getVersion()));
    }

    private static boolean isMod(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !file.toString().endsWith(".jar")) {
            return false;
        }
        try (var jar = new JarFile(file.toFile())) {
            return jar.getEntry("manifest.json") != null
                    && jar.stream().anyMatch(entry -> entry.getName().endsWith(".class"));
        }
    }

    private Optional<Path> resolve(Artifact artifact) {
        try {
            var request = new ArtifactRequest(artifact, project.getRemoteProjectRepositories(), null);
            return Optional.of(repositories
                    .resolveArtifact(session.getRepositorySession(), request)
                    .getArtifact()
                    .getFile()
                    .toPath());
        } catch (ArtifactResolutionException absent) {
            getLog().debug(absent.getMessage());
            return Optional.empty();
        }
    }
}
