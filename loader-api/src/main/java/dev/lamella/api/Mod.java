package dev.lamella.api;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;

/**
 * Describes a loaded mod: its manifest, state, class loader and folders. Each load creates a new instance. After an
 * unload or a reload the old instance stays {@link ModState#UNLOADED} and drops its references to the mod's code, so
 * keeping it leaks nothing. {@link Mods#find} returns the new instance.
 */
public interface Mod {
    /** The name in its manifest. */
    String name();

    /**
     * Its manifest, as it was when the mod loaded. After a roll-back, or after a restart as the dependent of another
     * mod, this is still the same object.
     */
    Manifest manifest();

    /** Its current state. During {@code onEnable} and {@code onDisable} it is {@link ModState#DISABLED}. */
    ModState state();

    /**
     * Its own module layer, whose parents are the layers of its dependencies.
     *
     * @throws IllegalStateException if the mod has been unloaded
     */
    ModuleLayer layer();

    /**
     * The class loader of its entry jar and its {@code lib/}, which finds exactly the classes that the mod may read.
     *
     * @throws IllegalStateException if the mod has been unloaded
     */
    ClassLoader classLoader();

    /** Its logger, named {@code mod.<name>}. */
    Logger logger();

    /**
     * The classes of its entry jar.
     *
     * @throws IllegalStateException if the mod has been unloaded
     */
    Types types();

    /** The folder, jar or zip in the mods folder that it was loaded from. */
    Path location();

    /** Its folder. A jar mod's folder exists only once something is kept in it. */
    Path modDir();

    /**
     * Its {@code config/} folder, made if absent.
     *
     * @throws UncheckedIOException if the folder cannot be made
     */
    Path configDir();

    /**
     * Its {@code data/} folder, made if absent. The runtime never changes what is in it.
     *
     * @throws UncheckedIOException if the folder cannot be made
     */
    Path dataDir();

    /** Its {@code lang/} folder, which may not exist. */
    Path langDir();

    /** Its {@code resource_packs/} folder, which may not exist. */
    Path resourcePacksDir();

    /** Its {@code behavior_packs/} folder, which may not exist. */
    Path behaviorPacksDir();

    /**
     * Its folder for settings of the current {@link World}, made if absent; empty outside a world.
     *
     * @throws UncheckedIOException if the folder cannot be made
     */
    Optional<Path> worldConfigDir();

    /**
     * Its folder for data of the current {@link World}, made if absent; empty outside a world.
     *
     * @throws UncheckedIOException if the folder cannot be made
     */
    Optional<Path> worldDataDir();
}
