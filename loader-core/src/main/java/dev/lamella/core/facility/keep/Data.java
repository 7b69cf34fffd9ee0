package dev.lamella.core.facility.keep;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kept value between two loads. It names a mod's classes but holds none, and never changes, so it can be restored more
 * than once. Where two references led to one object, they lead to one node.
 */
sealed interface Data {
    /** {@code null}, or an object of the JDK that cannot change. */
    record Value(@Nullable Object value) implements Data {}

    record Constant(String type, String name) implements Data {}

    /** An object of a plain class or a record. A {@code transient} field is {@code null}. */
    record Composite(Layout layout, List<@Nullable Data> fields) implements Data {}

    /**
     * What the objects of one class have in common.
     *
     * @param hierarchy the name of the class, then those of its superclasses
     * @param fields the names of its fields; one that a subclass hides is {@code super.name}
     */
    record Layout(List<String> hierarchy, List<String> fields) {
        String type() {
            return hierarchy.get(0);
        }
    }

    /** An array of objects. */
    record Elements(String type, List<Data> elements) implements Data {}

    /** A private copy of an array of primitives. */
    record Primitives(Object array) implements Data {}

    /** An {@code Optional} or an atomic. */
    record Wrapped(Class<?> type, Data content) implements Data {}

    /**
     * A collection, or a map with its keys and values in turn.
     *
     * @param order its comparator; {@code null} for one that is code, which the new code's own collection must bring
     */
    record Container(JdkContainers.Shape shape, @Nullable Data order, List<Data> items) implements Data {}
}
