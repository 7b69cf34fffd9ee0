package dev.lamella.api;

/**
 * The entry point of a mod: the callbacks that the runtime invokes as it loads, enables, disables and unloads the mod.
 * A mod declares its implementation with {@code provides dev.lamella.api.ModEntry with ...}, or in
 * {@code META-INF/services} if its jar has no module descriptor. The class needs a public constructor without
 * parameters, and need not be exported. Each load makes a new instance.
 *
 * <p>The callbacks of one mod run one at a time on a runtime thread, with the mod's class loader as the context class
 * loader. A callback that runs longer than {@link ModRuntime#callbackTimeout()} is interrupted and abandoned. An
 * {@link Error} counts like an exception.
 */
public interface ModEntry {
    /**
     * Called once, after this mod's dependencies have loaded. What is registered here lasts until the mod is
     * unloaded, and is active whenever it is enabled.
     *
     * @throws Exception to fail the load; {@link #onUnload} is then not called
     */
    default void onLoad(ModContext mod) throws Exception {}

    /**
     * Called at each enable. What is registered here lasts until the mod is disabled.
     *
     * @throws Exception to fail the enable; {@link #onDisable} is then not called
     */
    default void onEnable(ModContext mod) throws Exception {}

    /**
     * Called once all the mods that are being enabled together are enabled.
     *
     * @throws Exception which is logged; the mod stays enabled
     */
    default void onReady(ModContext mod) throws Exception {}

    /**
     * Called after the mod's commands, listeners and tasks have ended, and before the resources given to
     * {@link ModContext#own} are closed.
     *
     * @throws Exception which is logged; the mod is disabled all the same
     */
    default void onDisable(ModContext mod) throws Exception {}

    /**
     * Called last, before the resources given to {@link ModContext#own} in {@link #onLoad} are closed.
     *
     * @throws Exception which is logged; the mod is unloaded all the same
     */
    default void onUnload(ModContext mod) throws Exception {}

    /**
     * Called before an operation that would disable this mod stops anything. A shutdown or a roll-back does not call
     * it.
     *
     * @throws Exception to veto the operation, preferably a {@link ModRefusal}
     */
    default void checkDisable(ModContext mod) throws Exception {}

    /**
     * Called before an operation that would unload or replace this mod stops anything. A shutdown or a roll-back does
     * not call it.
     *
     * @throws Exception to veto the operation, preferably a {@link ModRefusal}
     */
    default void checkUnload(ModContext mod) throws Exception {}

    /**
     * Says whether the enabled mod can do its work. It is called by {@link Mods#health}, just before an install
     * restarts the mod, and once a second during a probation. Unlike the other callbacks it runs on a worker thread,
     * concurrently with calls into the mod. A check that takes longer than five seconds has failed.
     *
     * @throws Exception to say that the mod is unhealthy, preferably a {@link ModRefusal} with the reason
     */
    default void checkHealth(ModContext mod) throws Exception {}
}
