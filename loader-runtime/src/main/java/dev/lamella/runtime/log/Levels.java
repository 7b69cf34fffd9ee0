package dev.lamella.runtime.log;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.event.Level;

/** How much each mod may log. A level belongs to a name, so it outlasts a reload. */
public final class Levels {
    /** Stands for every mod that has no level of its own. */
    public static final String OTHERS = "*";

    /** The levels, from the most talkative. */
    private static final List<String> NAMES = List.of("trace", "debug", "info", "warn", "error", "off");

    private final Map<String, Integer> ranks = new ConcurrentHashMap<>();
    private volatile int othersRank = NAMES.indexOf("info");
    private volatile int lowestRank = othersRank;

    Levels() {}

    /** Sets the level of a mod, or of {@link #OTHERS}, to a level in lower case. */
    public synchronized void set(String mod, String level) {
        int rank = NAMES.indexOf(level);
        if (rank < 0) {
            throw new IllegalArgumentException(level);
        }
        if (mod.equals(OTHERS)) {
            othersRank = rank;
        } else {
            ranks.put(mod, rank);
        }
        int before = lowestRank;
        lowestRank = ranks.isEmpty() ? othersRank : Math.min(othersRank, Collections.min(ranks.values()));
        if (Math.min(before, lowestRank) < NAMES.indexOf("info") && before != lowestRank) {
            JulBridge.passOn(NAMES.get(lowestRank));
        }
    }

    /** The level in force for a mod. */
    public String of(String mod) {
        return NAMES.get(ranks.getOrDefault(mod, othersRank));
    }

    /** The mods that have a level of their own, sorted. */
    public SortedSet<String> mods() {
        return new TreeSet<>(ranks.keySet());
    }

    boolean shows(String mod, Level level) {
        return rank(level) >= ranks.getOrDefault(mod, othersRank);
    }

    /** Lets a library's debug calls return before anyone works out whose they are. */
    boolean showsAny(Level level) {
        return rank(level) >= lowestRank;
    }

    private static int rank(Level level) {
        return level.toInt() / Level.DEBUG.toInt();
    }
}
