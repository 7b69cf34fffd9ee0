package dev.lamella.core.facility.keep;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a mod's {@code initial} has brought, each under the path of fields that led to it. The mod's code may have taken
 * such an object before it called {@code keep}, as a lambda or a view does. So the next load fills the object at the same place of its
 * own {@code initial}, instead of making another.
 */
final class Places {
    /** @param isFinal whether each field on the way is {@code final} */
    record Place(Object object, boolean isFinal) {}

    private final Map<String, Place> byPath = new HashMap<>();
    private final IdentityHashMap<Object, String> paths = new IdentityHashMap<>(4);

    private final List<Transient> transients = new ArrayList<>();

    /** A transient field of one of the objects, with the value that it had at first. */
    record Transient(String path, Object owner, Field field, Object first) {}

    /** Has no objects. */
    Places() {}

    List<Transient> transients() {
        return transients;
    }

    static Places of(Object initial, DataTypes types) throws NotKeepable {
        var places = new Places();
        places.add(initial, "", true, types, 0);
        return places;
    }

    private void add(@Nullable Object value, String path, boolean isFinal, DataTypes types, int depth)
            throws NotKeepable {
        if (value == null || value instanceof Enum || DataTypes.isValue(value) || depth > StateEncoder.DEEPEST) {
            return;
        }
        byPath.put(path, new Place(value, isFinal));
        Class<?> type = value.getClass();
        if (paths.putIfAbsent(value, path) != null) {
            return;
        }
        if (Wrappers.holdsAReference(type)) {
            add(Wrappers.unwrap(value), path + "()", false, types, depth + 1);
        } else if (!DataTypes.isOfJdk(type) && !type.isArray()) {
            PlainClass plain = types.plain(type);
            for (Field field : plain.transients()) {
                Object first = field.getType().isPrimitive() ? null : PlainClass.get(field, value);
                if (first != null) {
                    transients.add(new Transient(path + "." + field.getName(), value, field, first));
                }
            }
            for (int i = 0; i < plain.fields().size(); i++) {
                Field field = plain.fields().get(i);
                String name = "." + plain.layout().fields().get(i);
                try {
                    add(
                            PlainClass.get(field, value),
                            path + name,
                            isFinal && Modifier.isFinal(field.getModifiers()),
                            types,
                            depth + 1);
                } catch (NotKeepable e) {
                    throw e.in(name);
                }
            }
        }
    }

    @Nullable
    String pathOf(Object object) {
        return paths.get(object);
    }

    @Nullable
    Place at(String path) {
        return byPath.get(path);
    }
}
