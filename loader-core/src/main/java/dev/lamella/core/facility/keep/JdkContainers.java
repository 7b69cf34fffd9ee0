package dev.lamella.core.facility.keep;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the JDK's collections and maps, and makes empty ones of the same kind. */
final class JdkContainers {
    /** What one of the JDK's nameless classes adds to the container behind it. */
    enum View {
        NONE,
        UNMODIFIABLE,
        SYNCHRONIZED
    }

    /**
     * All of a container but its items and its comparator.
     *
     * @param type its own class
     * @param backing the public class that holds its items
     * @param capacity the most items of a blocking queue
     * @param byAccess whether a {@code LinkedHashMap} is in the order of access
     * @param enumType the class of the keys of an {@code EnumSet} or {@code EnumMap}, if it shows; else empty
     */
    record Shape(Class<?> type, Class<?> backing, View view, int capacity, boolean byAccess, String enumType) {
        boolean isMap() {
            return Map.class.isAssignableFrom(backing);
        }

        /** Whether a container of this shape can be emptied and filled. */
        boolean isModifiable() {
            return view != View.UNMODIFIABLE && type.getEnclosingClass() != Arrays.class;
        }

        /** The shape of a class that the new code has declared in its place. */
        Shape as(Class<?> other) {
            return new Shape(other, other, View.NONE, capacity, false, enumType);
        }
    }

    private static final Set<Class<?>> WITH_PLAIN_CONSTRUCTOR = Set.of(
            ArrayList.class,
            LinkedList.class,
            ArrayDeque.class,
            Vector.class,
            Stack.class,
            HashSet.class,
            LinkedHashSet.class,
            CopyOnWriteArrayList.class,
            CopyOnWriteArraySet.class,
            ConcurrentLinkedQueue.class,
            ConcurrentLinkedDeque.class,
            LinkedTransferQueue.class,
            HashMap.class,
            IdentityHashMap.class,
            WeakHashMap.class,
            Hashtable.class,
            Properties.class,
            ConcurrentHashMap.class);

    private static final Pattern UNMODIFIABLE =
            Pattern.compile("java\\.util\\.(ImmutableCollections\\$|Collections\\$(Unmodifiable|Empty|Singleton))");

    private interface Maker {
        Object make(Shape shape, @Nullable Comparator<Object> order);
    }

    private static final Map<Class<?>, Maker> MAKERS = Map.ofEntries(
            maker(TreeSet.class, (shape, order) -> new TreeSet<>(order)),
            maker(TreeMap.class, (shape, order) -> new TreeMap<>(order)),
            maker(ConcurrentSkipListSet.class, (shape, order) -> new ConcurrentSkipListSet<>(order)),
            maker(ConcurrentSkipListMap.class, (shape, order) -> new ConcurrentSkipListMap<>(order)),
            maker(PriorityQueue.class, (shape, order) -> new PriorityQueue<>(order)),
            maker(PriorityBlockingQueue.class, (shape, order) -> new PriorityBlockingQueue<>(1, order)),
            maker(ArrayBlockingQueue.class, (shape, order) -> new ArrayBlockingQueue<>(shape.capacity())),
            maker(LinkedBlockingQueue.class, (shape, order) -> new LinkedBlockingQueue<>(shape.capacity())),
            maker(LinkedBlockingDeque.class, (shape, order) -> new LinkedBlockingDeque<>(shape.capacity())),
            maker(LinkedHashMap.class, (shape, order) -> new LinkedHashMap<>(16, 0.75f, shape.byAccess())),
            maker(ConcurrentHashMap.KeySetView.class, (shape, order) -> ConcurrentHashMap.newKeySet()));

    private JdkContainers() {}

    private static Map.Entry<Class<?>, Maker> maker(Class<?> type, Maker maker) {
        return Map.entry(type, maker);
    }

    static boolean canMake(Class<?> type) {
        return WITH_PLAIN_CONSTRUCTOR.contains(type)
                || MAKERS.containsKey(type)
                || type == EnumSet.class
                || type == EnumMap.class;
    }

    /** Refuses a container that is only a window on another, as {@code keySet} and {@code subList} give. */
    static Shape shapeOf(Object container) throws NotKeepable {
        Class<?> type = container.getClass();
        String name = type.getName();
        View view = UNMODIFIABLE.matcher(name).lookingAt()
                ? View.UNMODIFIABLE
                : name.startsWith("java.util.Collections$Synchronized") ? View.SYNCHRONIZED : View.NONE;
        Class<?> backing = container instanceof EnumSet ? EnumSet.class : type;
        if (view != View.NONE || name.equals("java.util.Arrays$ArrayList")) {
            backing = backingOf(container);
        } else if (name.equals("java.util.Collections$SetFromMap") && has(container, Spliterator.CONCURRENT)) {
            backing = has(container, Spliterator.SORTED)
                    ? ConcurrentSkipListSet.class
                    : ConcurrentHashMap.KeySetView.class;
        }
        if (!canMake(backing)) {
            throw DataTypes.notData(type);
        }
        if (container instanceof Properties own && !own.keySet().containsAll(own.stringPropertyNames())) {
            throw new NotKeepable(
                    "is a Properties with defaults, which cannot be read apart from it. Keep those on their own.");
        }
        int capacity = container instanceof BlockingQueue<?> queue
                ? (int) Math.min(Integer.MAX_VALUE, (long) queue.size() + queue.remainingCapacity())
                : Integer.MAX_VALUE;
        boolean byAccess = container instanceof LinkedHashMap<?, ?> map && isByAccess(map);
        return new Shape(type, backing, view, capacity, byAccess, enumTypeOf(container));
    }

    private static Class<?> backingOf(Object view) {
        if (view instanceof Map) {
            return has(view, Spliterator.SORTED) ? TreeMap.class : LinkedHashMap.class;
        }
        return view instanceof Set
                ? has(view, Spliterator.SORTED) ? TreeSet.class : LinkedHashSet.class
                : ArrayList.class;
    }

    /** A view hides the container behind it, but hands out that one's spliterator. */
    private static Spliterator<?> keysOf(Object container) {
        return (container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container).spliterator();
    }

    private static boolean has(Object container, int characteristic) {
        return keysOf(container).hasCharacteristics(characteristic);
    }

    /** The JDK tells this only by how a copy behaves. */
    @SuppressWarnings({"unchecked", "NonApiType"}) // The copy is emptied first, and only this class has the order.
    private static boolean isByAccess(LinkedHashMap<?, ?> map) {
        var copy = (Map<Object, Object>) map.clone();
        copy.clear();
        copy.put(1, 1);
        copy.put(2, 2);
        copy.put(1, 1);
        return copy.keySet().iterator().next().equals(2);
    }

    private static String enumTypeOf(Object container) {
        Stream<? extends Enum<?>> constants = container instanceof EnumSet<?> set
                ? Stream.concat(set.stream(), EnumSet.complementOf(set).stream())
                : container instanceof EnumMap<?, ?> map ? map.keySet().stream() : Stream.empty();
        return constants
                .findFirst()
                .map(constant -> constant.getDeclaringClass().getName())
                .orElse("");
    }

    static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        if (container instanceof PriorityQueue<?> queue) {
            return queue.comparator();
        }
        if (container instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator();
        }
        boolean isView = container.getClass().getEnclosingClass() == Collections.class;
        return isView && has(container, Spliterator.SORTED) ? keysOf(container).getComparator() : null;
    }

    /** The items of a container as it is now; of a map, its keys and values in turn. */
    static List<@Nullable Object> itemsOf(Object container) {
        List<@Nullable Object> items = new ArrayList<>();
        if (container instanceof Map<?, ?> map) {
            map.forEach((key, value) -> Collections.addAll(items, key, value));
        } else {
            items.addAll((Collection<?>) container);
        }
        return items;
    }

    /** An empty container of the shape's backing class. {@code keys} is the class of an enum container's keys. */
    static Object make(Shape shape, @Nullable Comparator<Object> order, Class<?> keys)
            throws NotKeepable, ReflectiveOperationException {
        if (shape.backing() == EnumSet.class || shape.backing() == EnumMap.class) {
            if (!keys.isEnum()) {
                throw new NotKeepable(
                        "is an empty " + shape.backing().getSimpleName() + " of an unknown enum. Declare its type.");
            }
            return shape.isMap()
                    ? EnumMap.class.getConstructor(Class.class).newInstance(keys)
                    : EnumSet.class.getMethod("noneOf", Class.class).invoke(null, keys);
        }
        Maker maker = MAKERS.get(shape.backing());
        return maker != null
                ? maker.make(shape, order)
                : shape.backing().getConstructor().newInstance();
    }

    /** Replaces the items of a container. */
    @SuppressWarnings("unchecked") // The items have been restored for the container's declared type.
    static void fill(Object container, List<@Nullable Object> items) throws NotKeepable {
        int size;
        if (container instanceof Map) {
            var map = (Map<@Nullable Object, @Nullable Object>) container;
            map.clear();
            for (int i = 0; i < items.size(); i += 2) {
                map.put(items.get(i), items.get(i + 1));
            }
            size = 2 * map.size();
        } else {
            var collection = (Collection<@Nullable Object>) container;
            collection.clear();
            collection.addAll(items);
            size = collection.size();
        }
        if (size != items.size()) {
            throw new NotKeepable("would lose entries, which the new code takes for equal.");
        }
    }

    /** The container behind the view that the shape has. */
    static Object wrap(Shape shape, Object container) {
        boolean locked = shape.view() == View.SYNCHRONIZED;
        if (shape.view() == View.NONE) {
            return container;
        }
        if (container instanceof NavigableMap<?, ?> map) {
            return locked ? Collections.synchronizedNavigableMap(map) : Collections.unmodifiableNavigableMap(map);
        }
        if (container instanceof Map<?, ?> map) {
            return locked ? Collections.synchronizedMap(map) : Collections.unmodifiableMap(map);
        }
        if (container instanceof NavigableSet<?> set) {
            return locked ? Collections.synchronizedNavigableSet(set) : Collections.unmodifiableNavigableSet(set);
        }
        if (container instanceof Set<?> set) {
            return locked ? Collections.synchronizedSet(set) : Collections.unmodifiableSet(set);
        }
        var list = (List<?>) container;
        return locked ? Collections.synchronizedList(list) : Collections.unmodifiableList(list);
    }
}
