package dev.lamella.benchmark.generate;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * One mod.
 *
 * @param name its name, which is also its module's and its package's
 * @param seed what its computation starts from
 * @param dependencies the mods whose values it asks for
 * @param libraries its private libraries, each of which it calls
 * @param overlap whether it may start beside other mods
 * @param last whether it is the last of its workload
 * @param value what it must compute when it starts
 */
public record ModSpec(
        String name,
        int seed,
        List<String> dependencies,
        List<Library> libraries,
        boolean overlap,
        boolean last,
        int value) {
    static final int PARTS_USED = 5;
    static final int FACTOR = 31;

    /** Computes in Java what {@link ModClasses} writes in bytecode, so that a contender is checked against neither itself nor a peer. */
    static ModSpec of(int index, List<ModSpec> dependencies, List<Library> libraries, boolean overlap, boolean last) {
        int value = index;
        for (int part = 0; part < PARTS_USED; part++) {
            value = value * FACTOR + part;
        }
        for (ModSpec dependency : dependencies) {
            value = value * FACTOR + dependency.value();
        }
        for (Library library : libraries) {
            value = value * FACTOR + library.answer().hashCode();
        }
        return new ModSpec(
                String.format(Locale.ROOT, "m%05d", index),
                index,
                dependencies.stream().map(ModSpec::name).toList(),
                libraries,
                overlap,
                last,
                value);
    }

    List<Path> libraryJars() {
        return libraries.stream().flatMap(library -> library.jars().stream()).toList();
    }
}
