package dev.lamella.core.facility.keep;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A kept value between two loads. It names a mod's classes but holds none, and never changes, so it can be restored more
 * than once. Where two references led to one object, they lead to one node.
 */
sealed interface Data {
    /** {@code null}, or an object of the JDK that cannot change. */
    record Value(@Nullable Object value) implements Data {}

    record Constant(String type, String name) implements Data {}

    /** An object of a plain class or a record. */
    record Composite(String type, Map<String, Data> fields) implements Data {}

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
