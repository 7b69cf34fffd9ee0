package dev.lamella.core.facility.keep;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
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
import java.util.NavigableSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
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
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Describes, checks and makes the JDK's collections and maps. It accepts only containers that hold their own items and
 * whose whole behaviour can be inspected. A view, such as that of {@code Collections.unmodifiableList}, hides which
 * container backs it.
 */
@SuppressWarnings("unchecked") // The items have been read from, or restored for, the container's declared type.
final class JdkContainers {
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
            Hashtable.class,
            ConcurrentHashMap.class);

    private static final Map<Class<?>, BiFunction<Data.Container, @Nullable Comparator<Object>, Object>> MAKERS =
            Map.ofEntries(
                    Map.entry(TreeSet.class, (form, order) -> new TreeSet<>(order)),
                    Map.entry(TreeMap.class, (form, order) -> new TreeMap<>(order)),
                    Map.entry(ConcurrentSkipListSet.class, (form, order) -> new ConcurrentSkipListSet<>(order)),
                    Map.entry(ConcurrentSkipListMap.class, (form, order) -> new ConcurrentSkipListMap<>(order)),
                    Map.entry(PriorityQueue.class, (form, order) -> new PriorityQueue<>(order)),
                    Map.entry(PriorityBlockingQueue.class, (form, order) -> new PriorityBlockingQueue<>(1, order)),
                    Map.entry(ArrayBlockingQueue.class, (form, order) -> new ArrayBlockingQueue<>(form.capacity())),
                    Map.entry(LinkedBlockingQueue.class, (form, order) -> new LinkedBlockingQueue<>(form.capacity())),
                    Map.entry(LinkedBlockingDeque.class, (form, order) -> new LinkedBlockingDeque<>(form.capacity())),
                    Map.entry(LinkedHashMap.class, (form, order) -> new LinkedHashMap<>(16, 0.75f, form.byAccess())),
                    Map.entry(ConcurrentHashMap.KeySetView.class, (form, order) -> ConcurrentHashMap.newKeySet()));

    private static final Pattern IMMUTABLE =
            Pattern.compile("java\\.util\\.(ImmutableCollections\\$|Collections\\$(Empty|Singleton)(List|Set|Map)$)");

    private JdkContainers() {}

    /** Whether this is a class of containers that can be emptied and filled. */
    static boolean canMake(Class<?> type) {
        return WITH_PLAIN_CONSTRUCTOR.contains(type)
                || MAKERS.containsKey(type)
                || type == EnumMap.class
                || EnumSet.class.isAssignableFrom(type);
    }

    /** The class that {@link Data.Container} names for a container; {@code null} for a view, or another that cannot be kept. */
    static @Nullable Class<?> ownTypeOf(Object container) {
        Class<?> type = container.getClass();
        if (!canMake(type)) {
            Class<?> kind = container instanceof Map ? Map.class : container instanceof Set ? Set.class : List.class;
            return IMMUTABLE.matcher(type.getName()).lookingAt() ? kind : null;
        }
        boolean isView = container instanceof ConcurrentHashMap.KeySetView<?, ?> keys
                ? !Objects.equals(keys.getMappedValue(), true)
                : container instanceof NavigableSet<?> set && isRange(set);
        return isView ? null : container instanceof EnumSet ? EnumSet.class : type;
    }

    /**
     * Whether a sorted set is a range view. A range view has the same class as a whole set, but a different
     * spliterator.
     */
    private static boolean isRange(NavigableSet<?> set) {
        return !set.spliterator().getClass().getName().endsWith("$KeySpliterator");
    }

    static Data.Container describe(Object container, Class<?> type, @Nullable Object order) {
        int capacity = container instanceof BlockingQueue<?> queue
                ? (int) Math.min(Integer.MAX_VALUE, (long) queue.size() + queue.remainingCapacity())
                : Integer.MAX_VALUE;
        boolean byAccess = container instanceof LinkedHashMap<?, ?> map && isByAccess(map.clone());
        return new Data.Container(type, capacity, byAccess, enumTypeOf(container), order);
    }

    /** Whether a map is in access order. The JDK reveals this only through the behaviour of a copy. */
    private static boolean isByAccess(Object clone) {
        var copy = (Map<Object, Object>) clone;
        copy.clear();
        List.of(1, 2, 1).forEach(key -> copy.put(key, key));
        return copy.keySet().iterator().next().equals(2);
    }

    private static String enumTypeOf(Object container) {
        if (!(container instanceof EnumSet || container instanceof EnumMap)) {
            return "";
        }
        Collection<?> keys = container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
        if (!keys.isEmpty()) {
            return ((Enum<?>) keys.iterator().next()).getDeclaringClass().getName();
        }
        // An empty one shows its enum only in its serialized form.
        var name = new StringBuilder();
        try (var out = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            @Override
            protected void annotateClass(Class<?> type) {
                name.append(type.isEnum() ? type.getName() : "");
            }
        }) {
            out.writeObject(container);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return name.toString();
    }

    static @Nullable Comparator<Object> comparatorOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return (Comparator<Object>) set.comparator();
        } else if (container instanceof SortedMap<?, ?> map) {
            return (Comparator<Object>) map.comparator();
        } else if (container instanceof PriorityQueue<?> queue) {
            return (Comparator<Object>) queue.comparator();
        }
        return container instanceof PriorityBlockingQueue<?> queue ? (Comparator<Object>) queue.comparator() : null;
    }

    /** The items of a container as it is now; of a map, its keys and values in turn. */
    static @Nullable Object[] itemsOf(Object container) {
        if (!(container instanceof Map<?, ?> map)) {
            return ((Collection<?>) container).toArray();
        }
        List<@Nullable Object> items = new ArrayList<>(2 * map.size());
        map.forEach((key, value) -> {
            items.add(key);
            items.add(value);
        });
        return items.toArray();
    }

    /** Whether a container puts its items, or its keys, in places that depend on their state. */
    static boolean looksAtItems(Object container) {
        return container instanceof Map || container instanceof Set || isHeap(container);
    }

    private static boolean isHeap(Object container) {
        return container instanceof PriorityQueue || container instanceof PriorityBlockingQueue;
    }

    /**
     * Refuses a container whose keys have changed since they were added, so that a new one would put them in other places.
     *
     * @param keys its keys in their order, or copies of them
     * @param areOwn whether they are the container's own objects, which it must still be able to find
     */
    static void requireInOrder(Object container, List<@Nullable Object> keys, boolean areOwn) throws NotKeepable {
        boolean inOrder = true;
        if (container instanceof SortedSet || container instanceof SortedMap || isHeap(container)) {
            Comparator<Object> order = Objects.requireNonNullElse(
                    comparatorOf(container), (a, b) -> ((Comparable<Object>) a).compareTo(b));
            for (int i = 1; i < keys.size() && inOrder; i++) {
                inOrder = isHeap(container)
                        ? order.compare(keys.get((i - 1) / 2), keys.get(i)) <= 0
                        : order.compare(keys.get(i - 1), keys.get(i)) < 0;
            }
        } else {
            Collection<?> own = container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
            // A key that another thread has removed meanwhile is not found either, but is no longer listed.
            List<@Nullable Object> lost =
                    areOwn ? keys.stream().filter(key -> !own.contains(key)).toList() : List.of();
            Set<@Nullable Object> listed = Collections.newSetFromMap(new IdentityHashMap<>());
            listed.addAll(lost.isEmpty() ? List.of() : own);
            inOrder = lost.stream().noneMatch(key -> listed.contains(key) && !own.contains(key))
                    && new HashSet<>(keys).size() == keys.size();
        }
        if (!inOrder) {
            throw new NotKeepable(
                    areOwn
                            ? "has an item that has changed since it was added, so a copy would sort or merge its items differently."
                                    + " Take an item out before you change what it is compared by."
                            : "compares its items by a transient field, which a copy would not have.");
        }
    }

    /** An empty container that can be filled. {@code keys} is the class of an enum container's keys. */
    static Object make(Class<?> type, Data.Container form, @Nullable Object order, Class<?> keys)
            throws ReflectiveOperationException {
        if (type == EnumMap.class) {
            return EnumMap.class.getConstructor(Class.class).newInstance(keys);
        } else if (type == EnumSet.class) {
            return EnumSet.class.getMethod("noneOf", Class.class).invoke(null, keys);
        }
        return MAKERS.containsKey(type)
                ? MAKERS.get(type).apply(form, (Comparator<Object>) order)
                : type.getConstructor().newInstance();
    }

    /** A {@code List}, a {@code Set} or a {@code Map} that can never change. Only a list, or a container of one item, can hold {@code null}. */
    static Object immutable(Class<?> type, @Nullable Object[] items) throws NotKeepable {
        List<@Nullable Object> list = Arrays.asList(items);
        if (type == List.class) {
            // Unlike that of List.of, this list may be asked whether it contains null.
            return list.stream().toList();
        } else if (type == Set.class) {
            return items.length < 2
                    ? (items.length == 0 ? Collections.emptySet() : Collections.singleton(items[0]))
                    : Set.of(items);
        }
        return items.length < 4
                ? (items.length == 0 ? Collections.emptyMap() : Collections.singletonMap(items[0], items[1]))
                : Map.copyOf((Map<?, ?>) fill(new HashMap<>(), items));
    }

    /** Replaces the items of a container, and returns it. */
    static Object fill(Object container, @Nullable Object[] items) throws NotKeepable {
        int size;
        if (container instanceof Map) {
            var map = (Map<@Nullable Object, @Nullable Object>) container;
            map.clear();
            for (int i = 0; i < items.length; i += 2) {
                map.put(items[i], items[i + 1]);
            }
            size = 2 * map.size();
        } else {
            var collection = (Collection<@Nullable Object>) container;
            collection.clear();
            collection.addAll(Arrays.asList(items));
            size = collection.size();
        }
        if (size != items.length) {
            throw new NotKeepable("would lose entries, which the new code takes for equal.");
        }
        return container;
    }
}
