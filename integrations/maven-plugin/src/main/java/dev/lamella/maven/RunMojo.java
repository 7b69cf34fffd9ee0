package dev.lamella.maven;

import dev.lamella.core.ModProject;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.jspecify.annotations.Nullable;

/** Compiles the mod, runs it, and reloads it after each later build. A Spring mod runs in its application, and any other with {@code lamella run --dev}. */
@Mojo(name = "run", requiresDirectInvocation = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class RunMojo extends ModMojo {
    /** The home. The default is the project's {@code run} folder, which gets the mods that it needs. */
    @Parameter(property = "lamella.home")
    private @Nullable File home;

    /** The port of this machine at which a debugger can attach; without a number, 5005. */
    @Parameter(property = "lamella.debug")
    private @Nullable String debug;

    /** Options for the JVM, split at spaces. */
    @Parameter(property = "lamella.jvmArgs")
    private String jvmArgs = "";

    /** More options for {@code lamella run} or for the application, split at spaces. */
    @Parameter(property = "lamella.args")
    private String args = "";

    @Override
    void execute(ModProject mod) throws IOException, RepositoryException, InterruptedException, MojoFailureException {
        List<MavenProject> mods = session.getProjects().stream()
                .filter(other -> ModProject.in(other.getBasedir().toPath()).isPresent())
                .toList();
        // The others are compiled by now, and all run together.
        if (!mods.get(mods.size() - 1).getId().equals(project.getId())) {
            return;
        }
        List<String> options = new ArrayList<>(words(jvmArgs));
        if (debug != null) {
            options.add("-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=localhost:"
                    + (debug.equals("true") ? "5005" : debug));
        }
        // The first project's folder has the home.
        List<String> projects = Stream.concat(Stream.of(project), mods.subList(0, mods.size() - 1).stream())
                .map(other -> other.getBasedir().toString())
                .toList();
        Optional<SpringHost> host = springHost(mod.manifest());
        ProcessBuilder program = host.isPresent()
                ? inApplication(host.get(), host.get().mainClass(), options, applicationArguments(projects))
                : lamella(options, lamellaArguments(projects));
        int status = runToItsEnd(program.inheritIO().start());
        if (status != 0 && status < 128) {
            throw new MojoFailureException("Lamella ended with the status " + status + ".");
        }
    }

    private List<String> lamellaArguments(List<String> projects) {
        List<String> arguments = new ArrayList<>(List.of("run"));
        projects.forEach(folder -> arguments.addAll(List.of("--dev", folder)));
        if (home != null) {
            arguments.addAll(List.of("--home", home.toString()));
        }
        arguments.addAll(words(args));
        return arguments;
    }

    private List<String> applicationArguments(List<String> projects) {
        List<String> arguments = new ArrayList<>(
                List.of("--lamella.home=" + (home != null ? home : new File(project.getBasedir(), "run"))));
        for (int i = 0; i < projects.size(); i++) {
            arguments.add("--lamella.dev[" + i + "]=" + projects.get(i));
        }
        arguments.addAll(words(args));
        return arguments;
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+", -1));
    }

    /** Whatever ends Maven, such as an IDE's stop button, shuts the mods down in order and frees the home. */
    private static int runToItsEnd(Process lamella) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            lamella.destroy();
            lamella.onExit().join();
        }));
        return lamella.waitFor();
    }
}
