package dev.lamella.benchmark.generate;

import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Generates each workload once for each format, and again when the generator or a library has changed. */
public final class ModCache {
    private final Path dir;
    private final Libraries libraries;

    /** Keeps the mods under the benchmark's {@code target} folder. */
    public ModCache(Path target) throws IOException {
        dir = target.resolve("generated-mods");
        libraries = new Libraries(target.resolve("lib"), dir.resolve("bulky"));
        var sources = new CRC32();
        Stream.concat(
                        TestFiles.under(target.resolve("classes/dev/lamella/benchmark/generate")).stream(),
                        TestFiles.under(target.resolve("lib")).stream()
                                .filter(jar -> !jar.getFileName().toString().matches("(loader|test)-.*")))
                .forEach(file -> sources.update(TestFiles.read(file)));
        Path stamp = dir.resolve("made-by-" + Long.toHexString(sources.getValue()));
        if (Files.notExists(stamp)) {
            TestFiles.delete(Files.createDirectories(dir));
            TestFiles.write(stamp, "");
        }
    }

    public ModSet get(Workload workload, Format format) throws IOException {
        List<ModSpec> mods = workload.mods(libraries);
        Path home = dir.resolve(workload + "/" + format.name().toLowerCase(Locale.ROOT));
        Path complete = home.resolve("complete");
        if (Files.notExists(complete)) {
            Path root = Files.createDirectories(home.resolve("mods"));
            for (ModSpec mod : mods) {
                format.write(mod, ModClasses.of(mod, format), root);
            }
            Files.createFile(complete);
        }
        return new ModSet(
                workload, home, mods.stream().mapToLong(ModSpec::value).sum(), mods.get(mods.size() - 1));
    }
}
