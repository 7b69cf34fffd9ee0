package dev.lamella.arena;

import dev.lamella.engine.Singleton;
import java.util.Map;
import java.util.TreeMap;

/** What the gate shows its clients. */
@Singleton(replicated = true)
public final class Board {
    /** The drawing of each map, by its app's id. */
    public final Map<Integer, String> maps = new TreeMap<>();

    Board() {}
}
