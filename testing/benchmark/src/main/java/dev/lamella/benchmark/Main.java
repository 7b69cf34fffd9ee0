package dev.lamella.benchmark;

import dev.lamella.benchmark.generate.Format;
import dev.lamella.benchmark.generate.ModCache;
import dev.lamella.benchmark.generate.SlowServer;
import dev.lamella.benchmark.generate.Workload;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code testing/benchmark/run}. */
@Command(
        name = "testing/benchmark/run",
        description = "Compares Lamella with PF4J, Felix, Equinox and a flat class path.",
        sortOptions = false)
public final class Main implements Callable<Integer> {
    @Option(
            names = {"-w", "--workloads"},
            split = ",",
            paramLabel = "NAME",
            description = "${COMPLETION-CANDIDATES}. Default: all, and JMH.")
    private List<Workload> workloads = new ArrayList<>();

    @Option(
            names = {"-c", "--contenders"},
            split = ",",
            paramLabel = "NAME",
            description = "${COMPLETION-CANDIDATES}. Default: those that each workload is about.")
    private List<Contender> contenders = new ArrayList<>();

    @Option(
            names = {"-r", "--rounds"},
            paramLabel = "N",
            description =
                    "Launches of each contender. Default: 11 up to 100 plain mods, else 5; the live workloads run once.")
    private @Nullable Integer rounds;

    @Option(
            names = "--jmh",
            description =
                    "Compare publish, find and a call through a handle under JMH; without --workloads, do only that.")
    private boolean jmh;

    @Option(
            names = {"-J", "--jvm-flag"},
            paramLabel = "FLAG",
            description = "A flag for every contender's JVM, as in -J=-Xmx1g.")
    private List<String> jvmFlags = new ArrayList<>();

    @Option(names = "--print", description = "Generate the mods and print each command line, for a profiler.")
    private boolean print;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    /** Exits 1 if a launch failed or gave the wrong checksum. */
    @Override
    public Integer call() throws Exception {
        if (rounds != null && rounds < 1) {
            throw new CommandLine.ParameterException(new CommandLine(this), "--rounds must be at least 1");
        }
        var setup = new Setup(Path.of(System.getProperty("benchmark.root")), jvmFlags);
        var cache = new ModCache(setup.target());
        var server = new SlowServer();
        var report = new Report();
        boolean complete = true;
        if (!print) {
            System.out.println(setup.describe());
        }
        for (Workload workload : workloads.isEmpty() && !jmh ? List.of(Workload.values()) : workloads) {
            List<Contender> chosen = contenders.isEmpty() ? Contender.usualFor(workload) : contenders;
            if (!workload.isForStarts()) {
                complete &= print || measureOther(setup, cache, workload, chosen);
                continue;
            }
            List<Launch> launches = new ArrayList<>();
            for (Contender contender : chosen) {
                launches.add(new Launch(setup, server, contender, cache.get(workload, contender.format())));
            }
            if (print) {
                launches.forEach(launch -> System.out.println(launch.shellCommand()));
            } else {
                measure(launches, Objects.requireNonNullElse(rounds, workload.isQuick() ? 11 : 5), report);
                System.out.println(report.table(workload));
            }
        }
        System.out.print(report.scaling());
        if (jmh || (workloads.isEmpty() && contenders.isEmpty() && !print)) {
            System.out.println(MicroComparison.run(setup));
        }
        return report.hasFailures() || !complete ? 1 : 0;
    }

    private boolean measureOther(Setup setup, ModCache cache, Workload workload, List<Contender> chosen)
            throws IOException, InterruptedException {
        System.out.println(workload.title());
        if (workload == Workload.LINKS) {
            System.out.println(LinkComparison.run(setup, Objects.requireNonNullElse(rounds, 5)));
            return true;
        }
        if (workload == Workload.COMMANDS) {
            for (Workload home : List.of(Workload.TEN, Workload.THOUSAND)) {
                System.out.println("  " + home.title());
                System.out.println(new CommandTimes(setup, cache.get(home, Format.LAMELLA)).run());
            }
            return true;
        }
        if (workload == Workload.SCRIPT) {
            Path home = Fork.emptyFolder(setup, "script");
            TestFiles.copy(setup.distribution().resolve("mods/js-engine"), home.resolve("mods/js-engine"));
            new Fork(setup, Contender.LAMELLA_JARS, "host.ScriptHost", home)
                    .run(List.of())
                    .forEach(System.out::println);
            return true;
        }
        List<Contender> able =
                LiveComparison.CONTENDERS.stream().filter(chosen::contains).toList();
        if (workload == Workload.PAUSE) {
            PauseComparison.run(setup, able);
            return true;
        }
        return LiveComparison.run(setup, able, workload == Workload.LIVE ? Duration.ZERO : LiveComparison.BRIEF_PAUSE);
    }

    /** Interleaves the contenders, each round from another one, so that a noisy minute hits them all alike. */
    private static void measure(List<Launch> launches, int rounds, Report report) throws InterruptedException {
        for (int round = 0; round < rounds; round++) {
            for (Launch launch : List.copyOf(launches)) {
                try {
                    if (round == 0) {
                        launch.prepare();
                    }
                    report.add(launch, launch.measure());
                } catch (IOException e) {
                    report.fail(launch, String.valueOf(e.getMessage()));
                    launches.remove(launch);
                }
            }
            Collections.rotate(launches, -1);
        }
    }
}
