package dev.lamella.stress.fuzz;

import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What Jazzer calls, by these names. Its arguments are the name of a target and the folder of the corpus. */
public final class Fuzzer {
    /** The targets by name. */
    static final Map<String, Supplier<Target>> TARGETS = Map.of(
            "version", VersionTarget::new,
            "range", RangeTarget::new,
            "manifest", ManifestTarget::new,
            "words", WordsTarget::new,
            "console", ConsoleTarget::new,
            "jar", JarTarget::new,
            "jar-entry", JarEntryTarget::new);

    private static Target target;

    private Fuzzer() {}

    public static void fuzzerInitialize(String[] args) {
        target = TARGETS.get(args[0]).get();
        List<byte[]> corpus = target.corpus();
        for (int i = 0; i < corpus.size(); i++) {
            TestFiles.write(Path.of(args[1], "seed-" + i), corpus.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.read(input);
    }

    public static void fuzzerTearDown() {
        target.close();
    }
}
