package dev.lamella.core.facility.keep;

import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.ErrorText;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a mod's objects into {@link Data}, and refuses what cannot travel. It reads fields, and calls no getter. */
final class StateEncoder {
    private static final int DEEPEST = 256;
    /** Its data, the new object and that of a roll-back may all be in memory at once. */
    private static final int HEAP_PER_VALUE = 100;

    private static final Data NULL = new Data.Value(null);
    /** Stands for an object that is being read. */
    private static final Data OPEN = new Data.Value(null);

    private final DataTypes types = new DataTypes();
    private final ClassLoader loader;
    private final Predicate<Comparator<?>> comesWithNewCode;
    private final IdentityHashMap<Object, Data> done = new IdentityHashMap<>();

    private final Set<Class<?>> nameable = new HashSet<>();
    private final HeapBudget heap;

    private int depth;
    /** How many collections and arrays lie around the value that is being read. */
    private int containers;

    /** {@code comesWithNewCode} tells the comparators that are not data, but that the next load will make again. */
    StateEncoder(ClassLoader loader, HeapBudget heap, Predicate<Comparator<?>> comesWithNewCode) {
        this.heap = heap;
        this.loader = loader;
        this.comesWithNewCode = comesWithNewCode;
    }

    Data read(@Nullable Object value) throws NotKeepable {
        if (!heap.take(HEAP_PER_VALUE)) {
            throw new NotKeepable("makes it too large to copy " + HeapBudget.describeLimit() + ".");
        }
        if (value == null) {
            return NULL;
        }
        if (value instanceof Enum<?> constant) {
            return new Data.Constant(nameOf(constant.getDeclaringClass()), constant.name());
        }
        if (DataTypes.isValue(value) || isOrderOfJdk(value)) {
            return new Data.Value(value);
        }
        Data data = done.putIfAbsent(value, OPEN);
        if (data == OPEN) {
            throw new NotKeepable(
                    "refers back to an object that holds it, and a cycle cannot travel. Use a key there.");
        }
        if (data == null) {
            try {
                if (++depth > DEEPEST) {
                    throw new NotKeepable(
                            "lies more than " + DEEPEST + " objects deep. Use a list in place of the chain.");
                }
                data = readObject(value);
            } finally {
                depth--;
                done.put(value, data);
            }
        }
        return data;
    }

    private static boolean isOrderOfJdk(Object value) {
        return value.getClass() == String.CASE_INSENSITIVE_ORDER.getClass()
                || value.getClass() == Collections.reverseOrder().getClass();
    }

    private Data readObject(Object value) throws NotKeepable {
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
        nameOf(type);
        try {
            return readComposite(value, types.plain(type));
        } catch (ReflectiveOperationException e) {
            throw new NotKeepable("cannot be made again from its fields: "
                    + ErrorText.describe(Objects.requireNonNullElse(e.getCause(), e)));
        }
    }

    private Data readComposite(Object object, PlainClass type) throws NotKeepable, ReflectiveOperationException {
        @Nullable Object[] values = new Object[type.fields().size()];
        @Nullable Data[] fields = new Data[values.length];
        for (int i = 0; i < values.length; i++) {
            Field field = type.fields().get(i);
            values[i] = field.get(object);
            try {
                if (PlainClass.isKept(field)) {
                    fields[i] = read(values[i]);
                } else if (containers > 0
                        && values[i] != null
                        && !field.getType().isPrimitive()
                        && !type.runsInitializers()) {
                    throw new NotKeepable("is transient, and nothing would give it a value again. Give "
                            + type.type().getName() + " a constructor without parameters.");
                }
            } catch (NotKeepable e) {
                throw e.in("." + type.layout().fields().get(i));
            }
        }
        if (type.type().isRecord()) {
            // A roll-back will have to make it again.
            type.makeRecord(values, component -> true);
        }
        return new Data.Composite(type.layout(), Arrays.asList(fields));
    }

    static Object copyOf(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    private @Nullable Data readOrder(@Nullable Comparator<?> order) throws NotKeepable {
        try {
            return read(order);
        } catch (NotKeepable e) {
            if (comesWithNewCode.test(Objects.requireNonNull(order))) {
                return null;
            }
            throw new NotKeepable("is sorted by a comparator that is not data, and that the initial value did not have."
                    + " Make the comparator an enum or a static class.");
        }
    }

    private List<Data> readAll(List<@Nullable Object> values) throws NotKeepable {
        List<Data> all = new ArrayList<>(values.size());
        containers++;
        try {
            for (Object value : values) {
                all.add(read(value));
            }
        } catch (NotKeepable e) {
            throw e.in("[]");
        } finally {
            containers--;
        }
        return all;
    }

    /** The next load finds a class by its name, so this load must too. A handle and another mod's own class fail here. */
    private String nameOf(Class<?> type) throws NotKeepable {
        if (!nameable.contains(type) && find(type.getName(), loader) != type) {
            throw new NotKeepable("is a " + type.getName() + ", a class that this mod cannot name, such as a service's."
                    + " Mark the field transient, or keep only its data.");
        }
        nameable.add(type);
        return type.getName();
    }

    static @Nullable Class<?> find(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            return null;
        }
    }
}
