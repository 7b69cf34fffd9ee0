package dev.lamella.engine;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.CompletionStage;

/**
 * Runs a method without parameters as a procedure is entered or left. To finish later it returns a
 * {@link CompletionStage}: the next order then waits for it, while the ticks go on.
 *
 * <p>An object that comes or goes while a built-in procedure is active, as in a reload, runs its own initializers for
 * entering or leaving it; those for leaving are then not waited for. A game's own procedures are not repeated so.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Initializer {
    /** The first preset order. */
    int BEFORE_INIT_START = 0;
    /** The second preset order. */
    int INIT_START = 1000;
    /** The third preset order. */
    int PRE_INIT = 2000;
    /** The default order. */
    int INIT = 3000;
    /** The fifth preset order. */
    int POST_INIT = 4000;
    /** The sixth preset order. */
    int INIT_COMPLETE = 5000;
    /** The last preset order. */
    int AFTER_INIT_COMPLETE = 6000;

    /** The procedure: a constant of {@link Procedures}, or a name of the game's own. */
    String value();

    /** Whether it runs on leaving the procedure, and not on entering it. */
    boolean leaving() default false;

    /** The lowest order runs first. Those of one order start together. */
    int order() default INIT;

    /** How long the stage that it returns may take. */
    int timeoutSeconds() default 30;
}
