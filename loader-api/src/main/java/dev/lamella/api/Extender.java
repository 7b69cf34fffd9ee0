package dev.lamella.api;

/**
 * A hook through which a framework mod takes part in enabling each of its dependents, for example to register their
 * annotated classes. See {@link ModContext#extend}. A host can pass an extender to its runtime builder, and that
 * extender is applied to every mod.
 */
@FunctionalInterface
public interface Extender {
    /**
     * Runs as a callback of the dependent, after its {@code onEnable}. That mod's packages are open to the framework
     * and its {@code lib/}. What is registered or owned through this context belongs to that mod, and is released when
     * it is disabled.
     *
     * @throws Exception to fail that mod's enable; its {@code onDisable} is then called
     */
    void extend(ModContext mod) throws Exception;

    /**
     * An extender that can handle two versions of one mod at the same time, for example because it does not store mods
     * by name. It receives the new version before the old version stops, and the new version may still fail after that.
     * A mod that is extended by any other kind of extender is updated as if its manifest did not have {@code overlap}.
     */
    @FunctionalInterface
    interface Overlapping extends Extender {}
}
