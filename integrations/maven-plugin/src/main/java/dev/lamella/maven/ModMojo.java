package dev.lamella.maven;

import dev.lamella.api.Manifest;
import dev.lamella.core.ModProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;

/** What the goals have in common: the mod's project, and the {@code lamella} program. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class ModMojo extends AbstractMojo {
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
    private PluginDescriptor plugin;

    @Inject
    RepositorySystem repositories;

    abstract void execute(ModProject mod)
            throws IOException, RepositoryException, InterruptedException, MojoFailureException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        Optional<ModProject> mod = ModProject.in(project.getBasedir().toPath());
        try {
            if (mod.isPresent()) {
                execute(mod.get());
            } else {
                // A parent may declare the plugin for modules of which only some are mods.
                getLog().warn(project.getArtifactId() + " is skipped, as it has no src/main/mod/manifest.json.");
            }
        } catch (IOException | RepositoryException e) {
            throw new MojoFailureException(String.valueOf(e.getMessage()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("Interrupted", e);
        }
    }

    /** The {@code lamella} of this plugin's version, in a JVM of its own: Maven's has other versions of its libraries. */
    final ProcessBuilder lamella(List<String> jvmOptions, List<String> arguments) throws RepositoryException {
        var runtime = new Dependency(
                new DefaultArtifact(plugin.getGroupId(), "loader-runtime", "jar", plugin.getVersion()), "runtime");
        var request = new DependencyRequest(
                new CollectRequest(List.of(runtime), List.of(), project.getRemotePluginRepositories()), null);
        String modulePath =
                repositories.resolveDependencies(session.getRepositorySession(), request).getArtifactResults().stream()
                        .map(result -> result.getArtifact().getFile().toString())
                        .collect(Collectors.joining(File.pathSeparator));
        return java(
                jvmOptions,
                List.of(
                        "-Dsun.misc.unsafe.memory.access=allow",
                        "--enable-native-access=ALL-UNNAMED,org.jline.nativ,org.jline.terminal.jni",
                        "--module-path",
                        modulePath,
                        "--module",
                        "dev.lamella.runtime"),
                arguments);
    }

    /** The application that a mod runs in, if it is a Spring mod. */
    final Optional<SpringHost> springHost(Manifest mod) throws RepositoryException, MojoFailureException {
        if (!mod.type().equals("spring")) {
            return Optional.empty();
        }
        return Optional.of(SpringHost.of(project, repositories, session.getRepositorySession())
                .orElseThrow(() -> new MojoFailureException(mod.name()
                        + " is a Spring mod, but none of its dependencies has a class with @SpringBootApplication."
                        + " Add the application's plain jar as a dependency with the scope provided.")));
    }

    /** A class with a main method, on an application's class path. */
    final ProcessBuilder inApplication(
            SpringHost host, String mainClass, List<String> jvmOptions, List<String> arguments) throws IOException {
        String classPath = host.classPathOptions(Path.of(project.getBuild().getDirectory(), "lamella"));
        return java(jvmOptions, List.of(classPath, mainClass), arguments);
    }

    private ProcessBuilder java(List<String> jvmOptions, List<String> program, List<String> arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        Stream.of(jvmOptions, program, arguments).forEach(command::addAll);
        return new ProcessBuilder(command).directory(project.getBasedir());
    }
}
