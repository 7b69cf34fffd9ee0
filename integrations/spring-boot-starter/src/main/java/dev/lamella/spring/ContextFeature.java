package dev.lamella.spring;

import java.util.List;
import org.springframework.aop.Advisor;

/** A part of each mod's context that only some applications have the classes for. */
interface ContextFeature {
    /** Adds bean definitions, after the mod's own and before the refresh. */
    default void configure(ModApplicationContext context) {}

    /** Changes the list of the advisors that may apply to the mod's beans. It begins with the application's and the mod's. */
    default void adjustAdvisors(ModApplicationContext context, List<Advisor> advisors) {}

    /** Runs after the refresh, in the mod's enable, which fails if this throws. */
    default void started(ModApplicationContext context) throws Exception {}

    /** Throws if the running context is unhealthy. */
    default void checkHealth(ModApplicationContext context) {}
}
