package dev.lamella.spring;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * One walk through the objects of the application's libraries, which removes what they remember of unloaded mods' classes.
 *
 * <p>It never changes the application's data. It removes an entry only if all of this holds:
 *
 * <ul>
 *   <li>the map is thread-safe, and lies in a field that a library declares;
 *   <li>that field is not a general container, such as a session's attributes or a cache of values (see {@link ObjectField});
 *   <li>the entry refers to a class of an unloaded mod, or to a member of one. An instance of that class is data, and stays;
 *   <li>it is the entry's key that does so, or else the library calls the map a cache.
 * </ul>
 *
 * <p>A library's object that was first needed in a mod's call may have noted the context class loader. It gets the application's
 * class loader in its place, as if the application had been first.
 */
final class CacheSweep {
    private static final int OBJECTS_BETWEEN_PAUSES = 256;

    private static final String TYPE_WRAPPER =
            "org.springframework.core.SerializableTypeWrapper$TypeProxyInvocationHandler";

    /** These caches are general containers inside, but all that they hold can be computed again. */
    private static final Map<String, String> CLEAR_METHODS = Map.of(
            "org.springframework.util.ConcurrentLruCache", "clear",
            "tools.jackson.databind.ObjectMapper", "clearCaches",
            "com.fasterxml.jackson.databind.ObjectMapper", "clearCaches",
            "org.hibernate.query.internal.QueryInterpretationCacheStandardImpl", "close",
            "org.thymeleaf.cache.StandardCache", "clear");

    private final ObjectGraph graph;
    private final ClassLoader host;
    private final Runnable pause;
    private final List<Runnable> atTheEnd = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> rest = new ArrayDeque<>();
    private int removed;

    /** @param pause runs every now and then, and returns when the sweep may go on */
    CacheSweep(ObjectGraph graph, ClassLoader host, Runnable pause) {
        this.host = host;
        this.graph = graph;
        this.pause = pause;
    }

    /** Starts from some objects and from the static fields of some classes, and gives the number of entries that it has removed. */
    int run(List<?> objects, List<Class<?>> classes) {
        objects.forEach(this::reach);
        for (Class<?> type : classes) {
            pause.run();
            if (graph.hasStaticCache(type)) {
                visitStatics(type);
            }
        }
        for (int visited = 0; !rest.isEmpty(); visited++) {
            if (visited % OBJECTS_BETWEEN_PAUSES == 0) {
                pause.run();
            }
            visit(rest.remove());
        }
        atTheEnd.forEach(Runnable::run);
        return removed;
    }

    private void reach(@Nullable Object object) {
        if (object != null && graph.canEnter(object) && seen.add(object)) {
            rest.add(object);
        }
    }

    private void visit(Object object) {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            String clear = CLEAR_METHODS.get(type.getName());
            if (clear != null && ClassUtils.hasMethod(type, clear)) {
                SpringInternals.call(object, clear);
            }
            visitStatics(type);
        }
        if (object.getClass().getName().equals(TYPE_WRAPPER)) {
            forgetOrigin(object);
        }
        for (ObjectField field : graph.fieldsOf(object.getClass())) {
            Object value = field.read(object);
            if (value instanceof ClassLoader loader && field.isInLibrary() && ObjectGraph.isUnloaded(loader)) {
                // Until the end, a cache that has this object may still recognize it by its class loader.
                atTheEnd.add(() -> field.replace(object, host));
            }
            visit(field, value);
        }
        ObjectGraph.contentOf(object).forEach(this::reach);
    }

    /**
     * Spring shares one wrapper among all equal generic types, such as {@code Class<?>}, and that wrapper remembers the member on which it first
     * saw the type. If that member was a mod's, the wrapper gets the type itself.
     */
    private void forgetOrigin(Object wrapper) {
        Object origin = SpringInternals.field(wrapper, "provider");
        if (graph.refersToUnloadedClass(origin)) {
            Object type = SpringInternals.call(origin, "getType");
            if (!graph.refersToUnloadedClass(type)) {
                Class<?>[] provider = origin.getClass().getInterfaces();
                SpringInternals.setField(
                        wrapper,
                        "provider",
                        Proxy.newProxyInstance(provider[0].getClassLoader(), provider, new FixedType(type)));
            }
        }
    }

    private record FixedType(@Nullable Object type) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
                throws ReflectiveOperationException {
            return switch (method.getName()) {
                case "getType" -> type;
                case "getSource" -> null;
                default -> method.invoke(this, arguments);
            };
        }
    }

    private void visitStatics(Class<?> type) {
        if (!seen.add(type)) {
            return;
        }
        for (ObjectField field : graph.staticFieldsOf(type)) {
            Object value = field.read(null);
            if (value instanceof Throwable constant && field.isConstant()) {
                // Its stack trace holds the classes of whoever was the first to use the library.
                constant.fillInStackTrace();
            }
            visit(field, value);
        }
    }

    private void visit(ObjectField field, @Nullable Object value) {
        if (value != null && field.mayBeKeyedByClass()) {
            clean(field, value);
        }
        if (value != null && field.leadsToLibraryState(value)) {
            reach(value);
        }
    }

    private void clean(ObjectField field, Object value) {
        if (value instanceof ConcurrentHashMap.KeySetView<?, ?> keys) {
            clean(keys.getMap(), false);
        } else if (value instanceof Set<?> set
                && field.isStatic()
                && set.getClass().getName().equals("java.util.Collections$SetFromMap")) {
            // The set does not tell which map it wraps, but all threads share a static one.
            Stream.of(set.toArray()).filter(graph::refersToUnloadedClass).forEach(set::remove);
        } else if (value instanceof Map<?, ?> map && ObjectGraph.isThreadSafe(map)) {
            clean(map, field.isCache(map));
        }
    }

    private void clean(Map<?, ?> map, boolean isCache) {
        for (Object element : map.entrySet().toArray()) {
            if (element instanceof Map.Entry<?, ?> entry
                    && (graph.refersToUnloadedClass(entry.getKey())
                            || (isCache && graph.refersToUnloadedClass(entry.getValue())))) {
                map.remove(entry.getKey());
                removed++;
            }
        }
    }
}
