package dev.lamella.api;

import java.lang.annotation.Annotation;
import java.util.List;

/**
 * Finds classes in a mod's entry jar, exported or not, by annotation or supertype. The jar is scanned on first use.
 * Classes come sorted by name, and loaded but not initialised; one that extends a class of an absent optional mod is
 * skipped.
 */
public interface Types {
    /** The classes that carry the annotation, or another that is itself annotated with it, however indirectly. */
    List<Class<?>> annotatedWith(Class<? extends Annotation> annotation);

    /** The classes, abstract ones too, that implement or extend the type, directly or not. */
    <T> List<Class<? extends T>> implementing(Class<T> type);

    /** The classes that have been loaded so far from all of the mod's jars, its libraries too. This scans and loads nothing. */
    List<Class<?>> loaded();
}
