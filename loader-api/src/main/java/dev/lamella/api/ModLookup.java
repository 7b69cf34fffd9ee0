package dev.lamella.api;

import java.util.List;
import java.util.Optional;

/** Finds the mods of a runtime. These methods never block. */
public interface ModLookup {
    /** The loaded mods, in load order. */
    List<Mod> all();

    /** The loaded mod of that name. */
    Optional<Mod> find(String name);

    /** The loaded mod whose entry jar or {@code lib/} holds the class. */
    Optional<Mod> owner(Class<?> type);

    /** Every mod found: the loaded ones in load order, then the others by name. */
    List<ModStatus> statuses();
}
