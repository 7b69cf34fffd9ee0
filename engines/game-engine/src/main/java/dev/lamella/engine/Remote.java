package dev.lamella.engine;

import dev.lamella.api.ModRefusal;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.CompletionStage;

/**
 * Lets the other side call a method, with {@link Peer#call}. No other method can be called from outside. A first
 * parameter of type {@link Peer} is the caller; the other parameters and the result travel as JSON. Return a
 * {@link CompletionStage} to answer later.
 *
 * <p>The caller learns the reason of a {@link ModRefusal}. Of any other exception it learns only that the call failed.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Remote {
    /** Its name, of letters, digits and {@code . _ -}, and unique on its side. Left empty, it is the method's. */
    String value() default "";
}
