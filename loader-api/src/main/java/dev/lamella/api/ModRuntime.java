package dev.lamella.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Provides information on the runtime that a mod runs in, and controls its log label, its current world and its
 * shutdown.
 */
public interface ModRuntime {
    /** Lamella's version. */
    Version version();

    /** The platform that mods are loaded for. */
    Platform platform();

    /** The manifest types that have a manager now, in lower case. */
    Set<String> modTypes();

    /** The folders that mods are loaded from, as absolute paths. New mods are installed into the first, which may not exist yet. */
    List<Path> modsFolders();

    /**
     * Finds classes in the entry jars of all the mods that are enabled at the time of each query. A query waits for a reload that is
     * under way. This object keeps no mod in memory, but the classes that it returns do, so do not keep them.
     */
    Types types();

    /** The options given with {@code run --set KEY=VALUE}, or by the host. */
    Map<String, String> options();

    /** The {@code logLevels} of {@code lamella.json}, for a log back end: a level for each mod's name or for {@code *}. */
    Map<String, String> logLevels();

    /** How long a callback may run, and how long a disable waits for a mod's running code. */
    Duration callbackTimeout();

    /**
     * Whether a debugger is attached to this JVM. Nothing times out while a debugger is attached, so a framework checks
     * this before it gives up on a call. In a JVM that can be debugged, this method has to inspect all threads.
     */
    boolean isDebuggerAttached();

    /** The locale that {@link ModContext#lang()} translates into. */
    Locale locale();

    /** The label of all log lines, if one is set. */
    Optional<String> label();

    /** Puts a label, such as the role of this process, on all log lines for as long as the registration lasts. */
    Registration label(String label);

    /**
     * Makes the server's {@linkplain Mods#readiness readiness} depend on this mod's health for as long as the registration lasts, as if
     * {@code lamella.json} listed the mod under {@code required}.
     *
     * @throws IllegalStateException if the host calls it
     */
    Registration requireHealth();

    /** The current world, if any. */
    Optional<World> world();

    /**
     * Enters a world and publishes {@link WorldChanged}, unless it is the current one.
     *
     * @throws IllegalArgumentException if its name is not safe as a folder name, or its address is malformed
     */
    void enterWorld(World world);

    /** Leaves the current world, if any, and publishes {@link WorldChanged}. */
    void leaveWorld();

    /** Begins an orderly shutdown of this runtime, and returns at once. An embedding host's JVM goes on. */
    void stop();
}
