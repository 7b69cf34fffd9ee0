package dev.lamella.benchmark;

import dev.lamella.benchmark.live.CounterMods;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs each contender's {@link dev.lamella.benchmark.live.LiveHost} once, and prints its figures. */
final class LiveComparison {
    static final List<Contender> CONTENDERS = List.of(Contender.LAMELLA, Contender.PF4J, Contender.FELIX_COLD);
    static final Duration BRIEF_PAUSE = Duration.ofNanos(20_000);

    private LiveComparison() {}

    /** Returns whether all ran to their end. */
    static boolean run(Setup setup, List<Contender> contenders, Duration pause)
            throws IOException, InterruptedException {
        boolean complete = true;
        for (Contender contender : contenders) {
            System.out.println("  " + contender);
            Fork fork = fork(setup, contender, Fork.emptyFolder(setup, "live-" + contender));
            CounterMods.write(contender.format(), PauseComparison.jars(setup, fork.jars()), fork.dir());
            try {
                // Felix logs each failed start to the same stream.
                fork.run(List.of(Long.toString(pause.toNanos()))).stream()
                        .dropWhile(line -> !line.startsWith("    calls "))
                        .forEach(System.out::println);
            } catch (IOException e) {
                System.out.println("    " + e.getMessage());
                complete = false;
            }
        }
        return complete;
    }

    static Fork fork(Setup setup, Contender contender, Path dir) {
        return switch (contender) {
            case LAMELLA -> new Fork(setup, Contender.LAMELLA_JARS, "live.LamellaLiveHost", dir);
            case PF4J -> new Fork(setup, Contender.PF4J_JARS, "live.Pf4jLiveHost", dir);
            case FELIX_COLD -> new Fork(setup, List.of(Contender.FELIX_JAR), "live.FelixLiveHost", dir);
            default -> throw new IllegalArgumentException("This workload is for " + CONTENDERS + ", not " + contender);
        };
    }
}
