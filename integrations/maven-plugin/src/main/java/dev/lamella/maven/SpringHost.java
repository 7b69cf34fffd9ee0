package dev.lamella.maven;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.DependencyRequest;

/**
 * The Spring Boot application that a mod of the type {@code spring} is written for. It is the mod's provided dependency that has a class
 * with {@code @SpringBootApplication}.
 */
record SpringHost(String mainClass, List<File> classPath) {
    private static final String APPLICATION = "org.springframework.boot.autoconfigure.SpringBootApplication";

    /** It is empty if none of the project's provided dependencies is an application. */
    static Optional<SpringHost> of(MavenProject project, RepositorySystem repositories, RepositorySystemSession session)
            throws RepositoryException, MojoFailureException {
        for (org.apache.maven.model.Dependency declared : project.getDependencies()) {
            if ("provided".equals(declared.getScope())) {
                Dependency dependency = RepositoryUtils.toDependency(declared, session.getArtifactTypeRegistry());
                List<RemoteRepository> remotes = project.getRemoteProjectRepositories();
                File file = repositories
                        .resolveArtifact(session, new ArtifactRequest(dependency.getArtifact(), remotes, null))
                        .getArtifact()
                        .getFile();
                Optional<String> main = mainClassIn(file);
                if (main.isPresent()) {
                    var request = new DependencyRequest(
                            new CollectRequest(dependency.setScope("compile"), remotes),
                            (node, parents) -> node.getDependency() == null
                                    || Set.of("compile", "runtime")
                                            .contains(node.getDependency().getScope()));
                    List<File> classPath =
                            repositories.resolveDependencies(session, request).getArtifactResults().stream()
                                    .map(result -> result.getArtifact().getFile())
                                    .toList();
                    requireStarter(declared.getArtifactId(), classPath);
                    return Optional.of(new SpringHost(main.get(), classPath));
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> mainClassIn(File jarOrFolder) {
        try (ScanResult scan = new ClassGraph()
                .overrideClasspath(jarOrFolder)
                .enableAnnotationInfo()
                .ignoreClassVisibility()
                .scan(1)) {
            return scan.getClassesWithAnnotation(APPLICATION).getStandardClasses().getNames().stream()
                    .findFirst();
        }
    }

    private static void requireStarter(String application, List<File> classPath) throws MojoFailureException {
        if (classPath.stream().noneMatch(file -> file.toString().contains("lamella-spring-boot-starter"))) {
            throw new MojoFailureException("The application " + application
                    + " cannot run mods. Add dev.lamella:lamella-spring-boot-starter to its dependencies.");
        }
    }

    /** The JVM's options for the application's class path. They are in a file, since a command line has a limit on Windows. */
    String classPathOptions(Path folder) throws IOException {
        String path = classPath.stream().map(File::toString).collect(Collectors.joining(File.pathSeparator));
        Path file = Files.createDirectories(folder).resolve("application.args");
        Files.writeString(
                file,
                "-cp \"" + path.replace("\\", "\\\\").replace("\"", "\\\"") + "\"",
                Charset.forName(System.getProperty("native.encoding")));
        return "@" + file;
    }
}
