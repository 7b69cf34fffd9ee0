package dev.lamella.engine;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A class that exists once, for {@link Engine#singleton} to find. In all else it is a {@link Subsystem} of the default
 * manager, on both sides.
 *
 * <p>A subclass with this annotation, in any mod, replaces its parent: the parent's object exits, and a new one is made
 * when the subclass's mod goes. A second subclass of the same parent fails its mod.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Singleton {
    /** Its category, for {@link Engine#singletons}. Left empty, it is its parent's, or else {@code general}. */
    String category() default "";

    /**
     * Whether the server owns its fields. Each client then gets the values that a tick has left, and what a client writes is undone. They also
     * outlast a reload. Fields that are {@code transient}, or hold the {@link Engine} or the like, stay out. A subclass is replicated if its parent is.
     */
    boolean replicated() default false;
}
