package dev.lamella.pf4j;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where a test's plugins and listeners write what has happened to each plugin. */
public interface Journal {
    Map<String, List<String>> notes();

    default void note(String plugin, String what) {
        notes().computeIfAbsent(plugin, id -> new ArrayList<>()).add(what);
    }
}
