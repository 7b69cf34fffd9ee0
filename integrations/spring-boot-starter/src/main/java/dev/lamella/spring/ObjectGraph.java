package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModState;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ConcurrentLruCache;

/** Reads the references between objects for a {@link CacheSweep}. It runs no code of the application's, and needs no JVM flag. */
final class ObjectGraph {
    /** How many objects of one cache entry are searched for an unloaded class, the nearest first. */
    private static final int ENTRY_SIZE = 200;

    private final HostLibraries libraries;

    private record Fields(List<ObjectField> ofInstances, List<ObjectField> ofClass, boolean hasStaticCache) {}

    private final ClassValue<Fields> fields = new ClassValue<>() {
        @Override
        protected Fields computeValue(Class<?> type) {
            try {
                return read(type);
            } catch (LinkageError | TypeNotPresentException namesAnAbsentClass) {
                return new Fields(List.of(), List.of(), false);
            }
        }
    };

    ObjectGraph(HostLibraries libraries) {
        this.libraries = libraries;
    }

    private Fields read(Class<?> type) {
        List<ObjectField> ofInstances =
                new ArrayList<>(type.getSuperclass() == null ? List.of() : fieldsOf(type.getSuperclass()));
        List<ObjectField> ofClass = new ArrayList<>();
        boolean hasStaticCache = false;
        boolean inLibrary =
                libraries.isLibrary(type) || type.getProtectionDomain() == ObjectGraph.class.getProtectionDomain();
        for (Field field : type.getDeclaredFields()) {
            Class<?> declared = field.getType();
            if (declared.isPrimitive() || declared == String.class || !field.trySetAccessible()) {
                continue;
            }
            if (!Modifier.isStatic(field.getModifiers())) {
                ofInstances.add(new ObjectField(field, inLibrary));
            } else if (inLibrary) {
                ofClass.add(new ObjectField(field, true));
                hasStaticCache |= mayBeACache(declared)
                        || (declared == type && !Modifier.isFinal(field.getModifiers()))
                        || (libraries.isLibrary(declared)
                                && Stream.of(declared.getDeclaredFields())
                                        .anyMatch(part -> mayBeACache(part.getType())));
            }
        }
        return new Fields(List.copyOf(ofInstances), List.copyOf(ofClass), hasStaticCache);
    }

    private static boolean mayBeACache(Class<?> type) {
        return Stream.of(Map.class, Set.class, ConcurrentLruCache.class, Throwable.class)
                .anyMatch(kind -> kind.isAssignableFrom(type));
    }

    List<ObjectField> fieldsOf(Class<?> type) {
        return type.getClassLoader() == null ? List.of() : fields.get(type).ofInstances();
    }

    List<ObjectField> staticFieldsOf(Class<?> type) {
        return type.getClassLoader() == null ? List.of() : fields.get(type).ofClass();
    }

    /** Reading a static field initializes its class. So a class without objects is read only if it may hold a cache. */
    boolean hasStaticCache(Class<?> type) {
        return fields.get(type).hasStaticCache();
    }

    /** A data source may lead to a whole database, and the runtime cleans up after mods itself. */
    boolean canEnter(Object object) {
        return !(object instanceof String
                || object instanceof Class
                || object instanceof ClassLoader
                || object instanceof Thread
                || object instanceof DataSource
                || object.getClass().getName().startsWith("dev.lamella.core.")
                || isUnloaded(object.getClass().getClassLoader()));
    }

    /** What an array, a proxy or a container of the JDK holds. A library's own collection might load its content, and is not asked. */
    static List<?> contentOf(Object object) {
        try {
            if (object instanceof Object[] array) {
                return Arrays.asList(array);
            } else if (Proxy.isProxyClass(object.getClass())) {
                return List.of(Proxy.getInvocationHandler(object));
            } else if (object instanceof Map<?, ?> map && isReferenceMap(map)) {
                return Arrays.asList(map.values().toArray());
            } else if (object.getClass().getClassLoader() != null || object instanceof WeakHashMap) {
                return List.of();
            } else if (object instanceof Map<?, ?> map) {
                return Arrays.asList(map.values().toArray());
            } else if (object instanceof Collection<?> collection) {
                return Arrays.asList(collection.toArray());
            } else if (object instanceof Optional<?> optional) {
                return optional.stream().toList();
            } else if (object instanceof AtomicReference<?> reference) {
                return Collections.singletonList(reference.get());
            }
        } catch (RuntimeException changedMeanwhile) {
            // A collection that is in use and not thread-safe is no cache that the sweep could clean.
        }
        return List.of();
    }

    /** Spring, Hibernate and others each have a map of this name, whose entries the garbage collector may take at any time. */
    static boolean isReferenceMap(Map<?, ?> map) {
        return map.getClass().getName().endsWith(".ConcurrentReferenceHashMap");
    }

    static boolean isThreadSafe(Map<?, ?> map) {
        return map instanceof ConcurrentHashMap
                || isReferenceMap(map)
                || map.getClass().getName().equals("java.util.Collections$SynchronizedMap");
    }

    /** Whether an object is, or describes, a class of an unloaded mod or one of its members. */
    boolean refersToUnloadedClass(@Nullable Object start) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<@Nullable Object> rest = new ArrayList<>(Collections.singletonList(start));
        for (int i = 0; i < rest.size() && seen.size() < ENTRY_SIZE; i++) {
            Object object = rest.get(i);
            if (object instanceof Class<?> type
                    ? isUnloaded(type.getClassLoader())
                    : object instanceof ClassLoader loader && isUnloaded(loader)) {
                return true;
            }
            if (object != null && !(object instanceof String) && seen.add(object)) {
                addParts(object, rest);
            }
        }
        return false;
    }

    private void addParts(Object object, List<@Nullable Object> parts) {
        if (object instanceof Member member) {
            parts.add(member.getDeclaringClass());
        } else if (object instanceof Parameter parameter) {
            parts.add(parameter.getDeclaringExecutable());
        } else if (object instanceof Annotation annotation) {
            parts.add(annotation.annotationType());
        } else if (object.getClass().getClassLoader() == null && object instanceof Type type) {
            parts.addAll(partsOf(type));
        } else if (canEnter(object)
                && !(object instanceof BeanFactory)
                && !(object instanceof Map<?, ?> map && isThreadSafe(map))) {
            for (ObjectField field : fieldsOf(object.getClass())) {
                Object value = field.isInLibrary() ? field.read(object) : null;
                if (value != null && field.leadsToLibraryState(value)) {
                    parts.add(value);
                }
            }
            contentOf(object).stream().limit(ENTRY_SIZE).forEach(parts::add);
        }
    }

    private static List<?> partsOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            return List.of(generic.getRawType(), generic.getActualTypeArguments());
        } else if (type instanceof WildcardType wildcard) {
            return List.<Type[]>of(wildcard.getUpperBounds(), wildcard.getLowerBounds());
        } else if (type instanceof GenericArrayType array) {
            return List.of(array.getGenericComponentType());
        }
        return type instanceof TypeVariable<?> variable ? List.of(variable.getGenericDeclaration()) : List.of();
    }

    /** Whether a class loader is an unloaded mod's, or has been made below such a one. */
    static boolean isUnloaded(@Nullable ClassLoader loader) {
        return loader instanceof ModContext.Source mod
                ? mod.context().state() == ModState.UNLOADED
                : loader != null && isUnloaded(loader.getParent());
    }
}
