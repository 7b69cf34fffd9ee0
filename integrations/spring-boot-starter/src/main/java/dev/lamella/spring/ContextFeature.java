package dev.lamella.spring;

import dev.lamella.api.ModContext;
import java.util.List;
import org.springframework.aop.Advisor;

/** A part of each mod's context that only some applications have the classes for. The methods run in the order that they have here. */
interface ContextFeature {
    /** Runs when a version of a mod is loaded, before it has a context. */
    default void loaded(ModContext mod) {}

    /** Adds bean definitions, after the mod's components and before the refresh. */
    default void configure(ModApplicationContext context) {}

    /** Adds the configuration that the mod turns out to need. All of the mod's own bean definitions are known by now. */
    default void autoConfigure(ModApplicationContext context, AutoConfigurations configurations) {}

    /** Changes the list of the advisors that may apply to the mod's beans. It begins with the application's and the mod's. */
    default void adjustAdvisors(ModApplicationContext context, List<Advisor> advisors) {}

    /** Runs after the refresh, in the mod's enable, which fails if this throws. */
    default void started(ModApplicationContext context) throws Exception {}

    /** Runs once the operation has committed, and the mod's earlier version has stopped. */
    default void ready(ModApplicationContext context) {}

    /** Throws if the running context is unhealthy. */
    default void checkHealth(ModApplicationContext context) {}
}
