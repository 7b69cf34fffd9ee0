package dev.lamella.benchmark;

import dev.lamella.benchmark.live.CounterMods;
import dev.lamella.benchmark.live.LiveHost;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Measures for how long callers go without an answer while a mod with real libraries is updated. */
final class PauseComparison {
    private static final List<String> LIBRARIES =
            List.of("jackson-annotations", "jackson-core", "jackson-databind", "guava", "failureaccess", "h2");
    private static final int SLOW_START_MILLIS = 2_000;

    private PauseComparison() {}

    static void run(Setup setup, List<Contender> contenders) throws IOException, InterruptedException {
        for (Contender contender : contenders) {
            measure(setup, contender, contender.toString(), 0);
        }
        if (contenders.contains(Contender.LAMELLA)) {
            measure(
                    setup,
                    Contender.LAMELLA,
                    Contender.LAMELLA + ", with overlap and 2 s more in onEnable",
                    SLOW_START_MILLIS);
        }
    }

    private static void measure(Setup setup, Contender contender, String title, int slowMillis)
            throws IOException, InterruptedException {
        System.out.println("  " + title);
        Fork fork = LiveComparison.fork(setup, contender, Fork.emptyFolder(setup, "pause-" + contender));
        CounterMods.writeWithLibraries(
                contender.format(), jars(setup, fork.jars()), jars(setup, LIBRARIES), slowMillis, fork.dir());
        fork.run(List.of(Long.toString(LiveComparison.BRIEF_PAUSE.toNanos()), LiveHost.PAUSES))
                .forEach(System.out::println);
    }

    static List<Path> jars(Setup setup, List<String> artifacts) {
        return Stream.of(setup.jars(artifacts).split(File.pathSeparator, 0))
                .map(Path::of)
                .toList();
    }
}
