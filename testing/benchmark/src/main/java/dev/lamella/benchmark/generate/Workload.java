package dev.lamella.benchmark.generate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A set of mods. Each depends only on mods before it, so none depends on the last. Those of size 0 measure no start, and build their own mods. */
public enum Workload {
    TEN("10", 10, "10 mods"),
    HUNDRED("100", 100, "100 mods"),
    THOUSAND("1000", 1_000, "1,000 mods"),
    CHAIN("chain", 1_000, "A chain of 1,000 mods"),
    LIBRARIES("libraries", 100, "100 mods, each with its own Gson, Commons Lang or Guava"),
    REAL("real", 20, "A real home: 20 mods that each use another library, and then wait 100 ms for a server"),
    REAL_NO_WAITS("real-no-waits", 20, "The real home without its waits"),
    TEN_THOUSAND("10000", 10_000, "10,000 mods under ulimit -n 1024"),
    HEAVY("heavy", 1, "One mod with 100 MB of libraries"),
    LIVE("live", 0, "1,000 reloads, a tenth failing, while four threads call without pause"),
    LIVE_PAUSED("live-paused", 0, "1,000 reloads, a tenth failing, while four threads call and pause 20 microseconds"),
    PAUSE("pause", 0, "15 updates of a mod with Jackson, Guava and H2, while four threads call it"),
    COMMANDS("commands", 0, "An operator's commands, in homes of 10 and 1,000 mods"),
    SCRIPT("script", 0, "Calls from Java into a script's service"),
    LINKS("links", 0, "The link check, in the reload of a mod with 2,000 classes in its dependents");

    private static final int MAX_DEPENDENCIES = 3;

    private final String id;
    private final int size;
    private final String title;

    Workload(String id, int size, String title) {
        this.id = id;
        this.size = size;
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean isForStarts() {
        return size > 0;
    }

    public boolean isQuick() {
        return this == TEN || this == HUNDRED;
    }

    public boolean isForReloads() {
        return isQuick() || this == THOUSAND;
    }

    List<ModSpec> mods(Libraries libraries) throws IOException {
        var random = new Random(1);
        List<ModSpec> mods = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            boolean last = i == size - 1;
            IntStream dependencies;
            if (i == 0) {
                dependencies = IntStream.empty();
            } else if (this == CHAIN) {
                dependencies = IntStream.of(i - 1);
            } else {
                // The last is the one to be reloaded, and should be alike at every size.
                int count = last ? MAX_DEPENDENCIES : Math.min(i, random.nextInt(MAX_DEPENDENCIES + 1));
                dependencies = random.ints(0, i).distinct().limit(count);
            }
            List<Library> own = switch (this) {
                case LIBRARIES -> List.of(libraries.real(i));
                case REAL ->
                    List.of(libraries.realHome().use(i), libraries.realHome().serverCall());
                case REAL_NO_WAITS -> List.of(libraries.realHome().use(i));
                case HEAVY -> libraries.bulky();
                default -> List.of();
            };
            mods.add(ModSpec.of(
                    i, dependencies.mapToObj(mods::get).toList(), own, this == REAL || this == REAL_NO_WAITS, last));
        }
        return mods;
    }

    @Override
    public String toString() {
        return id;
    }
}
