package dev.lamella.spring;

/** A part of each mod's context that only some applications have the classes for. */
interface ContextFeature {
    /** Adds bean definitions, after the mod's own and before the refresh. */
    void configure(ModApplicationContext context);

    /** Runs after the refresh, in the mod's enable, which fails if this throws. */
    void started(ModApplicationContext context) throws Exception;
}
