package dev.lamella.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of a record that has no Java class, and is described by {@link DataType#recordOf}.
 *
 * @param byName the value of each field, in the order of the fields. A value is of its field's type: a simple value, an {@code
 *     Optional}, a {@code List}, a {@code Map} or another {@code DataRecord}
 */
public record DataRecord(Map<String, @Nullable Object> byName) {
    /** Copies the map. */
    public DataRecord {
        byName = Collections.unmodifiableMap(new LinkedHashMap<>(byName));
    }
}
