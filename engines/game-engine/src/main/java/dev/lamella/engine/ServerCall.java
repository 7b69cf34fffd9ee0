package dev.lamella.engine;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets the game's servers call a method, with {@link Network#call(int, String, Class, Object...)} and the like. No client can. A first
 * parameter of type {@link Peer} is the calling server.
 *
 * <p>If an {@link Entity} comes next, the method is for {@link Network#callEntity}, and gets the entity that was called. If a
 * {@link Component} follows that, it is the entity's. The other parameters, the result and failures are as for {@link Remote}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ServerCall {
    /** Its name, of letters, digits and {@code . _ -}. Left empty, it is the method's. */
    String value() default "";
}
