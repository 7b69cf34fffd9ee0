package dev.lamella.api;

import java.util.Optional;

/**
 * Adds support for a custom mod type, such as scripts, by loading the mods whose manifests name that {@code type}. Mark
 * the class with {@link ModType}, and name it with {@code provides dev.lamella.api.ModManager with ...} in a mod or on
 * the launch module path.
 *
 * <p>A manager is available from the moment its own mod is loaded. Each mod of its type is a dependent of that mod,
 * which therefore cannot be disabled or unloaded while they use it.
 */
public interface ModManager {
    /**
     * Implemented by the entry of a mod whose code does not appear in Java stack traces, so that {@code top} and the
     * log can show where a slow call is executing.
     */
    interface PlaceFinder {
        /**
         * Returns the thread's current position in the mod's code, such as {@code main.js:12}, if that is known. Any
         * thread may call this method, so it must not block.
         */
        Optional<String> placeOf(Thread thread);
    }

    /**
     * Prepares a mod, whose layer is already built and whose files are in {@link ModContext#codeDir()}. It runs as a
     * callback of that mod. A reload calls it while the old version still runs, so it should only read and compile, and
     * leave everything else to the entry's {@code onLoad}.
     *
     * @throws Exception to fail the load, or to refuse a reload before anything stops
     */
    ModEntry load(ModContext mod) throws Exception;

    /**
     * Whether a start, a {@code load} or a first {@code install} also enables a mod of this type. If not, the mod stays disabled until
     * somebody enables it. Only a manager that the host provides is asked, and it must answer at once.
     */
    default boolean enablesAtLoad(Manifest manifest) {
        return true;
    }

    /**
     * Libraries that every mod of this type can use. A mod looks there last, and only for a package that neither its own
     * jars nor its dependencies have. Only a manager that the host provides is asked.
     */
    default Optional<ClassLoader> libraries() {
        return Optional.empty();
    }
}
