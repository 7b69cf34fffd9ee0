package dev.lamella.core.facility.keep;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One key's state between two loads. It names a mod's classes but holds none, and it never changes, so it can be restored more than once.
 *
 * <p>A part of it is {@code null}, an object of the JDK that cannot change, a {@link Constant} or a {@link Node}. Where two references
 * led to one object, they lead to one node.
 *
 * @param origins for each node whose object the mod's {@code initial} had brought, where it stood there, by the node's id
 */
record Data(@Nullable Object root, Map<Integer, Origin> origins) {
    /** @param object the old object, which the new {@code initial} has again if it belongs to a mod that does not restart */
    record Origin(String path, Reference<Object> object) {}

    /** The origins for writing this data back into the very objects that it was read from. */
    Map<Integer, Origin> toRefill() {
        Map<Integer, Origin> paths = new HashMap<>();
        origins.forEach((id, origin) -> paths.put(id, new Origin(origin.path(), new WeakReference<>(null))));
        return paths;
    }

    record Constant(String type, String name) {}

    /** An object with parts. The nodes of one key are numbered from zero. */
    @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared, and there may be millions.
    record Node(int id, Form form, @Nullable Object[] parts) {}

    /** What a node stands for, and so what its parts are. */
    sealed interface Form {}

    /**
     * A plain class or a record. The parts are the values of its fields.
     *
     * @param hierarchy the name of the class, then those of its superclasses
     * @param fields the names of the fields that are not {@code transient}; one that a subclass hides is
     *     {@code super.name}
     * @param optionals those that are declared as an {@code Optional}. If another field is changed to an
     *     {@code Optional}, its {@code null} becomes an empty one
     */
    record Layout(List<String> hierarchy, List<String> fields, List<String> optionals) implements Form {
        String type() {
            return hierarchy.get(0);
        }
    }

    /** An array of objects, which are the parts. */
    record Elements(String type) implements Form {}

    /** A private copy of an array of primitives. There are no parts. */
    record Primitives(Object array) implements Form {}

    /** An {@code Optional} or an atomic. Its content is the one part. */
    record Wrapped(Class<?> type) implements Form {}

    /**
     * A collection, or a map whose keys and values are the parts in turn.
     *
     * @param type its public class; {@code List}, {@code Set} or {@code Map} for one that can never change
     * @param capacity the most items of a blocking queue
     * @param byAccess whether a {@code LinkedHashMap} is in the order of access
     * @param enumType the class of the keys of an {@code EnumSet} or an {@code EnumMap}; else empty
     * @param order its comparator as a part, or {@link #CODE}
     */
    record Container(
            Class<?> type,
            int capacity,
            boolean byAccess,
            String enumType,
            @Nullable Object order) implements Form {
        /** Stands for a comparator that is not data, which the new code's own container must bring. */
        static final String CODE = "code";

        boolean isMap() {
            return Map.class.isAssignableFrom(type);
        }
    }
}
