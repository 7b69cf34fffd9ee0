package dev.lamella.benchmark;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What all launches have in common.
 *
 * @param root the project's folder, after {@code mvn package}
 * @param jvmFlags the flags of every contender's JVM
 */
record Setup(Path root, List<String> jvmFlags) {
    Path target() {
        return root.resolve("testing/benchmark/target");
    }

    Path distribution() {
        return root.resolve("loader-runtime/target/lamella");
    }

    /** The hosts' classes. They are in a jar, since the JVM archives no class of a folder. */
    Path classes() {
        return target().resolve("benchmark.jar");
    }

    /** A path of the named dependencies. */
    String jars(List<String> artifacts) {
        return artifacts.stream()
                .map(artifact -> target().resolve("lib/" + artifact + ".jar").toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    String describe() {
        return "%s %s, %s %s, %d cores, JVM flags: %s%n"
                .formatted(
                        System.getProperty("java.vm.name"),
                        Runtime.version(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        Runtime.getRuntime().availableProcessors(),
                        jvmFlags.isEmpty() ? "none" : String.join(" ", jvmFlags));
    }
}
