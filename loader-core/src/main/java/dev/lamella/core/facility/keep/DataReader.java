package dev.lamella.core.facility.keep;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a mod's objects into {@link Data}, and refuses what cannot travel. It reads fields, and so runs no mod code. */
final class DataReader {
    private static final int DEEPEST = 256;
    private static final Data NULL = new Data.Value(null);
    private static final List<Comparator<?>> JDK_ORDERS =
            List.of(String.CASE_INSENSITIVE_ORDER, Collections.reverseOrder());

    private final DataTypes types = new DataTypes();
    private final ClassLoader loader;
    private final Predicate<Comparator<?>> comesWithNewCode;
    private final IdentityHashMap<Object, Data> done = new IdentityHashMap<>();
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Class<?>, String> names = new HashMap<>();

    /** {@code comesWithNewCode} tells the comparators that are not data, but that the next load will make again. */
    DataReader(ClassLoader loader, Predicate<Comparator<?>> comesWithNewCode) {
        this.loader = loader;
        this.comesWithNewCode = comesWithNewCode;
    }

    Data read(@Nullable Object value) throws NotData {
        if (value == null) {
            return NULL;
        }
        if (value instanceof Enum<?> constant) {
            return new Data.Constant(nameOf(constant.getDeclaringClass()), constant.name());
        }
        if (DataTypes.isValue(value) || JDK_ORDERS.stream().anyMatch(order -> order == value)) {
            return new Data.Value(value);
        }
        Data data = done.get(value);
        if (data == null) {
            if (open.size() == DEEPEST) {
                throw new NotData("lies more than " + DEEPEST + " objects deep. Use a list in place of the chain.");
            }
            if (!open.add(value)) {
                throw new NotData(
                        "refers back to an object that holds it, and a cycle cannot travel. Use a key there.");
            }
            try {
                data = readObject(value);
            } finally {
                open.remove(value);
            }
            done.put(value, data);
        }
        return data;
    }

    private Data readObject(Object value) throws NotData {
        Class<?> type = value.getClass();
        if (value instanceof Object[] array) {
            return new Data.Elements(nameOf(type), readAll(Arrays.asList(array)));
        }
        if (type.isArray()) {
            return new Data.Primitives(copyOf(value));
        }
        if (Wrappers.isWrapper(type)) {
            return new Data.Wrapped(type, read(Wrappers.unwrap(value)));
        }
        if (DataTypes.isOfJdk(type) && (value instanceof Collection || value instanceof Map)) {
            return new Data.Container(
                    JdkContainers.shapeOf(value),
                    readOrder(JdkContainers.comparatorOf(value)),
                    readAll(JdkContainers.itemsOf(value)));
        }
        if (DataTypes.isOfJdk(type) || type.isHidden()) {
            throw DataTypes.notData(type);
        }
        var composite = new Data.Composite(nameOf(type), new HashMap<>());
        Map<String, Field> fields = types.fields(type);
        for (Map.Entry<String, Field> field : fields.entrySet()) {
            try {
                if (DataTypes.travels(field.getValue())) {
                    composite.fields().put(field.getKey(), read(field.getValue().get(value)));
                }
            } catch (NotData e) {
                throw e.in("." + field.getKey());
            } catch (IllegalAccessException e) {
                throw DataTypes.notData(type);
            }
        }
        return composite;
    }

    static Object copyOf(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    private @Nullable Data readOrder(@Nullable Comparator<?> order) throws NotData {
        try {
            return read(order);
        } catch (NotData e) {
            if (comesWithNewCode.test(Objects.requireNonNull(order))) {
                return null;
            }
            throw new NotData("is sorted by a comparator that is not data, and that the initial value did not have."
                    + " Make the comparator an enum or a static class.");
        }
    }

    private List<Data> readAll(List<@Nullable Object> values) throws NotData {
        List<Data> all = new ArrayList<>(values.size());
        try {
            for (Object value : values) {
                all.add(read(value));
            }
        } catch (NotData e) {
            throw e.in("[]");
        }
        return all;
    }

    /** The next load finds a class by its name, so this load must too. A handle and another mod's own class fail here. */
    private String nameOf(Class<?> type) throws NotData {
        String name = names.get(type);
        if (name == null) {
            name = type.getName();
            if (find(name, loader) != type) {
                throw new NotData("is a " + name + ", a class that this mod cannot name, such as a service's."
                        + " Mark the field transient, or keep only its data.");
            }
            names.put(type, name);
        }
        return name;
    }

    static @Nullable Class<?> find(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            return null;
        }
    }
}
