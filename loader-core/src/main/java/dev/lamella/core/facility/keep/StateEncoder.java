package dev.lamella.core.facility.keep;

import dev.lamella.api.ModRefusal;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.ErrorText;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a mod's objects into {@link Data}. It refuses whatever {@link StateDecoder} could not give back to the same code with the same
 * behaviour. It reads fields, and calls no getter.
 */
final class StateEncoder {
    static final int DEEPEST = 256;

    /** The data, the new version's objects and those of a roll-back may all be in memory beside the old objects. */
    private static final int COPIES = 3;

    private static final int BYTES_PER_OBJECT = 32;
    private static final int BYTES_PER_PART = 12;
    /** What a linked, hashed or sorted container needs for each item. */
    private static final int BYTES_PER_ENTRY = 24;

    private static final Map<Class<?>, Integer> WIDTHS =
            Map.of(long.class, 8, double.class, 8, int.class, 4, float.class, 4, short.class, 2, char.class, 2);

    /** An object that has been met. It has no node while it is being read. */
    private static final class Seen {
        final Places key;
        Data.@Nullable Node node;
        /** Whether it, or anything in it, can change. */
        boolean mutable;

        boolean shared;
        /** Whether the constructor of a record that holds it takes a copy. */
        boolean copied;

        Seen(Places key) {
            this.key = key;
        }
    }

    private final DataTypes types;
    private final HeapBudget heap;
    private final IdentityHashMap<Object, Seen> seen;
    private final Map<Enum<?>, Data.Constant> constants = new HashMap<>();

    private Places places = new Places();
    private Map<Integer, Data.Origin> origins = Map.of();
    private StateDecoder rehearsal;
    private int nodes;
    private int depth;
    /** Counters of the objects that have been read. A change in a counter shows that a part contains such an object. */
    private long mutables;

    private long withTransients;

    /** @param expected how many objects there may be */
    StateEncoder(DataTypes types, HeapBudget heap, int expected) {
        this.types = types;
        this.heap = heap;
        this.seen = new IdentityHashMap<>(expected);
        this.rehearsal = new StateDecoder(types, Map.of(), new Places());
    }

    /** Reads the value of one key. {@code places} has the objects that the key's {@code initial} has brought. */
    Data encode(Object value, Places places) throws NotKeepable {
        this.places = places;
        origins = new HashMap<>();
        rehearsal = new StateDecoder(types, Map.of(), new Places());
        nodes = 0;
        depth = 0;
        var data = new Data(read(value), origins);
        for (Places.Transient field : places.transients()) {
            requireFollows(field);
        }
        return data;
    }

    /** The next load's {@code initial} gives a transient field its first value again, which must then fit the old data. */
    @SuppressWarnings("ReferenceEquality")
    private void requireFollows(Places.Transient field) throws NotKeepable {
        Object now = PlainClass.get(field.field(), field.owner());
        Seen target = seen.get(field.first());
        boolean isItem = target != null && target.mutable && places.pathOf(field.first()) == null;
        boolean isRange = now instanceof List && now.getClass().getName().endsWith("SubList");
        if (isItem || isRange || (now != null && now != field.first() && DataTypes.followsOthers(now))) {
            throw new NotKeepable(
                            "is transient, and would no longer lead to the data that it leads to now. Make it a method.")
                    .in(field.path());
        }
    }

    int objects() {
        return seen.size();
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object read(@Nullable Object value) throws NotKeepable {
        if (value == null || DataTypes.isValue(value)) {
            return value;
        } else if (value instanceof ModRefusal refusal) {
            throw new NotKeepable(refusal);
        } else if (value instanceof Enum<?> constant) {
            if (!constants.containsKey(constant)) {
                constants.put(constant, types.describe(constant));
            }
            return constants.get(constant);
        }
        var now = new Seen(places);
        Seen before = seen.putIfAbsent(value, now);
        if (before != null && before.key == places) {
            return again(before);
        } else if (before != null && before.mutable) {
            throw new NotKeepable(
                    "is kept under another key too, and the two would no longer share it. Put both into one key.");
        } else if (before != null) {
            seen.put(value, now);
        }
        if (++depth > DEEPEST) {
            throw new NotKeepable("lies more than " + DEEPEST + " objects deep. Use a list in place of the chain.");
        }
        long mutablesBefore = mutables;
        String path = places.pathOf(value);
        try {
            now.node = readObject(value, path != null);
        } catch (ConcurrentModificationException e) {
            throw e;
        } catch (ReflectiveOperationException | RuntimeException e) {
            Throwable cause = e instanceof InvocationTargetException ? Objects.requireNonNull(e.getCause()) : e;
            throw new NotKeepable("could not be made again: " + ErrorText.describe(cause));
        }
        now.mutable = mutables != mutablesBefore;
        depth--;
        if (path != null) {
            origins.put(now.node.id(), new Data.Origin(path, new WeakReference<>(value)));
        }
        return now.node;
    }

    private Object again(Seen before) throws NotKeepable {
        if (before.node == null) {
            throw new NotKeepable(
                    "refers back to an object that holds it, and a cycle cannot be carried into the next version. Use a key there.");
        } else if (before.copied) {
            throw copiedAndShared();
        }
        before.shared = true;
        mutables += before.mutable ? 1 : 0;
        return before.node;
    }

    private static NotKeepable copiedAndShared() {
        return new NotKeepable(
                "is shared with a record whose constructor copies it, so the two would no longer share it.");
    }

    private Data.Node node(Data.Form form, @Nullable Object[] parts, boolean mutable) {
        mutables += mutable ? 1 : 0;
        return new Data.Node(nodes++, form, parts);
    }

    private void reserve(long bytes) throws NotKeepable {
        if (!heap.take(COPIES * (BYTES_PER_OBJECT + bytes))) {
            throw new NotKeepable("makes it too large to copy " + HeapBudget.describeLimit() + ".");
        }
    }

    private Data.Node readObject(Object value, boolean inInitial) throws NotKeepable, ReflectiveOperationException {
        Class<?> type = value.getClass();
        if (value instanceof Object[] array) {
            return node(new Data.Elements(types.nameOf(type)), readAll(array), array.length > 0);
        } else if (type.isArray()) {
            int length = Array.getLength(value);
            reserve((long) length * WIDTHS.getOrDefault(type.getComponentType(), 1));
            return node(new Data.Primitives(copyOf(value, null)), new Object[0], length > 0);
        } else if (!DataTypes.isOfJdk(type)) {
            return readFields(value, types.plain(type), inInitial);
        } else if (value instanceof Collection || value instanceof Map) {
            return readContainer(value, inInitial);
        } else if (Wrappers.isWrapper(type)) {
            reserve(Wrappers.bytesToUnwrap(value));
            return node(
                    new Data.Wrapped(type),
                    new @Nullable Object[] {read(Wrappers.unwrap(value))},
                    type != Optional.class);
        }
        throw DataTypes.notData(type);
    }

    /** Copies an array of primitives, into {@code own} if that is one of the same type and length. */
    static Object copyOf(Object array, @Nullable Object own) {
        int length = Array.getLength(array);
        Object copy = own != null && own.getClass() == array.getClass() && Array.getLength(own) == length
                ? own
                : Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    private @Nullable Object[] readAll(@Nullable Object[] values) throws NotKeepable {
        reserve((long) values.length * BYTES_PER_PART);
        @Nullable Object[] parts = new Object[values.length];
        try {
            for (int i = 0; i < parts.length; i++) {
                parts[i] = read(values[i]);
            }
        } catch (NotKeepable e) {
            throw e.in("[]");
        }
        return parts;
    }

    private Data.Node readFields(Object object, PlainClass type, boolean inInitial)
            throws NotKeepable, ReflectiveOperationException {
        if (!inInitial) {
            types.requireCopyable(object, type);
            withTransients += type.transients().isEmpty() ? 0 : 1;
        }
        reserve((long) type.fields().size() * BYTES_PER_PART);
        @Nullable Object[] values = new Object[type.fields().size()];
        @Nullable Object[] parts = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = type.fields().get(i).get(object);
            try {
                parts[i] = read(values[i]);
            } catch (NotKeepable e) {
                throw e.in("." + type.layout().fields().get(i));
            }
        }
        if (object instanceof Record) {
            requireSameRecord(type, values);
        }
        return node(type.layout(), parts, !(object instanceof Record));
    }

    /** A record can be made only by its constructor, which may check, copy or change what it is given. */
    private void requireSameRecord(PlainClass type, @Nullable Object[] values)
            throws NotKeepable, ReflectiveOperationException {
        Object made = type.blank().newInstance(values);
        for (int i = 0; i < values.length; i++) {
            Field field = type.fields().get(i);
            Object value = values[i];
            Object taken = field.get(made);
            Seen original = taken == value || field.getType().isPrimitive() ? null : seen.get(value);
            if (!Objects.deepEquals(taken, value)) {
                throw NotKeepable.changedBy(type, i);
            } else if (original != null && original.mutable) {
                original.copied = true;
                if (original.shared) {
                    throw copiedAndShared().in("." + field.getName());
                }
            }
        }
    }

    private Data.Node readContainer(Object container, boolean inInitial) throws NotKeepable {
        Class<?> type = JdkContainers.ownTypeOf(container);
        if (type == null) {
            throw new NotKeepable(
                    "is a " + container.getClass().getName() + ", which is a view or has a hidden behaviour, so a copy"
                            + " might differ. Keep a plain or a concurrent collection, or the result of List.copyOf, and mark a view of it transient.");
        }
        if (container instanceof ConcurrentHashMap.KeySetView<?, ?> keys
                && seen.putIfAbsent(keys.getMap(), hidden()) != null) {
            throw new NotKeepable("is a view of a map that is kept too. Mark the view transient.");
        }
        Data.Container form = JdkContainers.describe(container, type, readOrder(container, inInitial));
        if (!(container instanceof RandomAccess)) {
            reserve((long) BYTES_PER_ENTRY
                    * (container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size()));
        }
        long transientsBefore = withTransients;
        @Nullable Object[] items = JdkContainers.itemsOf(container);
        @Nullable Object[] parts = readAll(items);
        int step = form.isMap() ? 2 : 1;
        if (JdkContainers.looksAtItems(container) && (form.order() != null || hasNodes(parts, step))) {
            JdkContainers.requireInOrder(container, every(step, items), true);
            if (withTransients != transientsBefore) {
                JdkContainers.requireInOrder(container, rehearsal.copiesOf(every(step, parts)), false);
            }
        }
        return node(form, parts, !type.isInterface());
    }

    /** Stands for the map behind a key set, which nothing else may refer to. */
    private static Seen hidden() {
        var map = new Seen(new Places());
        map.mutable = true;
        return map;
    }

    private static boolean hasNodes(@Nullable Object[] parts, int step) {
        for (int i = 0; i < parts.length; i += step) {
            if (parts[i] instanceof Data.Node) {
                return true;
            }
        }
        return false;
    }

    private static List<@Nullable Object> every(int step, @Nullable Object[] items) {
        List<@Nullable Object> some = new ArrayList<>(items.length / step);
        for (int i = 0; i < items.length; i += step) {
            some.add(items[i]);
        }
        return some;
    }

    private @Nullable Object readOrder(Object container, boolean inInitial) throws NotKeepable {
        Comparator<?> order = JdkContainers.comparatorOf(container);
        if (order == null || order instanceof Enum || DataTypes.isValue(order) || places.pathOf(order) != null) {
            return read(order);
        } else if (inInitial) {
            return Data.Container.CODE;
        } else if (DataTypes.isOfJdk(order.getClass()) || order.getClass().isHidden()) {
            throw new NotKeepable(
                    "is sorted by a comparator that is not data, and it is not a collection that the initial value has"
                            + " brought. Make the comparator an enum or a static class.");
        }
        return read(order);
    }
}
