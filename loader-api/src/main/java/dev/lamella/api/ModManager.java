package dev.lamella.api;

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
     * Prepares a mod, whose layer is already built and whose files are in {@link ModContext#codeDir()}. It runs as a
     * callback of that mod. A reload calls it while the old version still runs, so it should only read and compile, and
     * leave everything else to the entry's {@code onLoad}.
     *
     * @throws Exception to fail the load, or to refuse a reload before anything stops
     */
    ModEntry load(ModContext mod) throws Exception;
}
