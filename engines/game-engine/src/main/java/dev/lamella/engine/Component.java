package dev.lamella.engine;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A class of state that an {@link Entity} can have. Components survive an update or a disable of the mod that declares their class, and are
 * removed when that mod is unloaded. In JSON a component is its fields that are not
 * {@code transient}, and a field of type {@link Entity} is that entity's id.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Component {
    /** Its name in JSON. Left empty, it is {@code <mod>:<simple class name>}. */
    String value() default "";
}
