package dev.lamella.api;

/**
 * Runs the mods of one manifest {@code type}. Mark the class with {@link ModType}, and name it with
 * {@code provides dev.lamella.api.ModManager with ...} in a mod or on the launch module path.
 *
 * <p>A manager serves from the moment its own mod is loaded. Each mod of its type is bound to that mod, which therefore
 * cannot be disabled or unloaded under it.
 */
public interface ModManager {
    /**
     * Prepares a mod, whose layer is already built and whose files are in {@link ModContext#codeDir()}. It runs as a
     * callback of that mod. A reload calls it while the old version still runs, so it should only read and compile, and
     * leave all else to the entry's {@code onLoad}.
     *
     * @throws Exception to fail the load, or to refuse a reload before anything stops
     */
    ModEntry load(ModContext mod) throws Exception;
}
