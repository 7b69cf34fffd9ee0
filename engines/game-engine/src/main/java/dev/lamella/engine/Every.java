package dev.lamella.engine;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Runs a method without parameters on a repeating timer of its {@link Manager}. Give one of the two periods. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Every {
    /** The period in ticks. */
    long ticks() default 0;

    /** The period in milliseconds. */
    long millis() default 0;
}
