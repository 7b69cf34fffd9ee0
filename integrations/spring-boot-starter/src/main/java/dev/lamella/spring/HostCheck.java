package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import dev.lamella.api.Platform;
import dev.lamella.api.Problem;
import dev.lamella.core.CheckReport;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.util.ClassUtils;

/**
 * Checks a build's mods against an application's class path and its {@code lamella.share}, without starting either. Lamella's Maven plugin
 * runs this program.
 */
final class HostCheck {
    private HostCheck() {}

    @ModType(SpringManager.TYPE)
    private record LinkingManager(HostLibraries hosts) implements ModManager {
        @Override
        public Optional<ClassLoader> libraries() {
            return Optional.of(hosts);
        }

        @Override
        public ModEntry load(ModContext mod) {
            throw new UnsupportedOperationException("A check runs no mod.");
        }
    }

    /** The arguments are the application's main class, an empty home, and the packages of the mods. */
    @SuppressWarnings("SystemOut")
    public static void main(String[] args) {
        var environment = new StandardEnvironment();
        ConfigDataEnvironmentPostProcessor.applyTo(environment);
        LamellaProperties properties = Binder.get(environment).bindOrCreate("lamella", LamellaProperties.class);
        var libraries =
                new HostLibraries(ClassLoader.getSystemClassLoader(), List.of(ClassUtils.getPackageName(args[0])));
        LamellaBuilder builder = Sharing.applyTo(Lamella.at(Path.of(args[1])), libraries, properties)
                .platform(Platform.UNIVERSAL)
                .manager(new LinkingManager(libraries));
        List<Problem> problems = builder.offline(
                        Stream.concat(Stream.of("install"), Stream.of(args).skip(2))
                                .toList())
                .problems();
        if (problems.isEmpty()) {
            CheckReport report = builder.check();
            report.warnings().forEach(warning -> System.out.println("warning: " + warning));
            problems = report.problems();
        }
        problems.forEach(problem -> System.out.println(problem.code() + ": " + problem.message()));
        if (problems.stream()
                .anyMatch(problem -> problem.message().contains(ClassUtils.getPackageName(args[0]) + "."))) {
            System.out.println(
                    "A mod sees a class of the application only if the application's lamella.share names its package.");
        }
        System.exit(problems.isEmpty() ? 0 : 1);
    }
}
