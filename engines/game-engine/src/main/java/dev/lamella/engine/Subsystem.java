package dev.lamella.engine;

import dev.lamella.api.ModContext;
import dev.lamella.api.Platform;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A class of which the engine makes one object each time its mod is enabled. Its methods may be marked {@link On},
 * {@link Every}, {@link Listen}, {@link Handle}, {@link Initializer}, {@link Remote} and {@link Console}, at any
 * visibility. They all run on the tick thread, and what one throws is logged and stops no other.
 *
 * <p>It has one constructor, which may take an {@link Engine}, its {@link Manager} and its {@link ModContext}. If that
 * throws, the mod's enable fails. The mod's other classes are not there until {@link Step#PRE_INIT}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Subsystem {
    /** Where it runs. A host, whose platform is universal, runs the subsystems of both sides. */
    Platform side() default Platform.UNIVERSAL;

    /** The engine name of its manager. */
    String engine() default Manager.DEFAULT_ENGINE;

    /** The system name of its manager. */
    String system() default Manager.DEFAULT_SYSTEM;

    /**
     * The subsystems and singletons whose methods run before this one's, and exit after it. The members of a cycle run
     * in the order of their registration, with a warning.
     */
    Class<?>[] after() default {};
}
