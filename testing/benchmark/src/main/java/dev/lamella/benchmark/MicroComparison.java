package dev.lamella.benchmark;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the benchmarks of {@link dev.lamella.benchmark.micro} under JMH, and sets each beside its peer. */
final class MicroComparison {
    private MicroComparison() {}

    static String run(Setup setup) throws RunnerException {
        // JMH's forks get this class path. Equinox must stay off it, because it holds Felix's OSGi packages too.
        List<String> jars = new ArrayList<>(Contender.LAMELLA_JARS);
        jars.addAll(List.of(
                Contender.FELIX_JAR, "guava", "failureaccess", "test-kit", "jmh-core", "jopt-simple", "commons-math3"));
        System.setProperty("java.class.path", setup.classes() + File.pathSeparator + setup.jars(jars));
        Map<String, RunResult> results = new HashMap<>();
        var options = new OptionsBuilder()
                .jvmArgs(setup.jvmFlags().toArray(String[]::new))
                .forks(2)
                .warmupIterations(4)
                .warmupTime(TimeValue.milliseconds(500))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(300))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        for (RunResult result : new Runner(options.build()).run()) {
            results.put(result.getPrimaryResult().getLabel(), result);
        }
        return "JMH: mean and 99.9% error\n" + compare(results, "lamellaPublish", "guavaPost")
                + compare(results, "lamellaFind", "felixLookUp") + overhead(results, "handleCall", "directCall");
    }

    private static String overhead(Map<String, RunResult> results, String ours, String floor) {
        RunResult lamella = Objects.requireNonNull(results.get(ours));
        RunResult plain = Objects.requireNonNull(results.get(floor));
        double more =
                lamella.getPrimaryResult().getScore() - plain.getPrimaryResult().getScore();
        return line(lamella) + String.format(Locale.ROOT, "  %.1f ns more%n", more) + line(plain) + "\n";
    }

    private static String compare(Map<String, RunResult> results, String ours, String theirs) {
        RunResult lamella = Objects.requireNonNull(results.get(ours));
        RunResult peer = Objects.requireNonNull(results.get(theirs));
        double ratio =
                peer.getPrimaryResult().getScore() / lamella.getPrimaryResult().getScore();
        return line(lamella) + String.format(Locale.ROOT, "  %.1f times as fast%n", ratio) + line(peer) + "\n";
    }

    private static String line(RunResult result) {
        return String.format(
                Locale.ROOT,
                "  %-16s%8.1f +- %5.1f ns %8.1f bytes allocated",
                result.getPrimaryResult().getLabel(),
                result.getPrimaryResult().getScore(),
                result.getPrimaryResult().getScoreError(),
                Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getScore());
    }
}
