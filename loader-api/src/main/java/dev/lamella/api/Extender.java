package dev.lamella.api;

/** A framework's part in the enable of each mod that is bound to it. See {@link ModContext#extend}. */
@FunctionalInterface
public interface Extender {
    /**
     * Runs as a callback of the other mod, after its {@code onEnable}. That mod's packages are open to the framework and
     * its {@code lib/}. What is registered or owned through this context belongs to that mod, and is released when it is
     * disabled.
     *
     * @throws Exception to fail that mod's enable; its {@code onDisable} is then called
     */
    void extend(ModContext mod) throws Exception;
}
