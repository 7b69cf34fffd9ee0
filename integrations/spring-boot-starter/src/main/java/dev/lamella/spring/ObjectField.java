package dev.lamella.spring;

import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentLruCache;

/**
 * A field that the {@link CacheSweep} can read, and what its declaration says about its content.
 *
 * <p>A library that keeps its own state names the types, as in {@code Map<Method, Rule>}. A library that keeps its user's data has to
 * leave them open, as in {@code Map<Object, Object>} or {@code Map<K, Node<K, V>>}.
 */
final class ObjectField {
    private final Field field;
    private final boolean inLibrary;
    private final boolean openKeys;
    private final boolean openValues;
    private final boolean generic;

    ObjectField(Field field, boolean inLibrary) {
        this.field = field;
        this.inLibrary = inLibrary;
        Type type = field.getGenericType();
        Type[] arguments = type instanceof ParameterizedType parameterized
                        && parameterized.getActualTypeArguments().length > 0
                ? parameterized.getActualTypeArguments()
                : new Type[] {field.getType().isArray() ? field.getType().getComponentType() : Object.class};
        openKeys = isOpen(arguments[0]);
        openValues = isOpen(arguments[arguments.length - 1]);
        generic = type instanceof GenericArrayType array
                ? array.getGenericComponentType() instanceof TypeVariable
                : arguments[0] instanceof TypeVariable || (hasVariable(arguments[arguments.length - 1]) && openKeys);
    }

    private static boolean isOpen(Type type) {
        return type == Object.class
                || (type instanceof TypeVariable<?> variable && variable.getBounds()[0] == Object.class)
                || (type instanceof WildcardType wildcard && isOpen(wildcard.getUpperBounds()[0]));
    }

    private static boolean hasVariable(Type type) {
        return type instanceof TypeVariable
                || (type instanceof ParameterizedType parameterized
                        && Stream.of(parameterized.getActualTypeArguments()).anyMatch(ObjectField::hasVariable));
    }

    @Nullable
    Object read(@Nullable Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException | LinkageError classFailedToInitialize) {
            return null;
        }
    }

    void replace(Object owner, Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException | IllegalArgumentException ofARecordOrANarrowerType) {
            // The mod stays in memory, and the command leaks names this field.
        }
    }

    boolean isStatic() {
        return Modifier.isStatic(field.getModifiers());
    }

    boolean isConstant() {
        return Modifier.isFinal(field.getModifiers());
    }

    boolean isInLibrary() {
        return inLibrary;
    }

    /** Whether this may be a map or a set of the library's own, rather than a container of its user's data. */
    boolean mayBeKeyedByClass() {
        return inLibrary && !generic && !(openKeys && openValues);
    }

    /** Whether a map's entries can be computed again, so that one may go because of its value. */
    boolean isCache(Map<?, ?> map) {
        return !openValues
                && (ObjectGraph.isReferenceMap(map)
                        || field.getName().toLowerCase(Locale.ROOT).contains("cache"));
    }

    /** Whether to follow this field. The application's collections are not entered, but a library's object that it keeps is. */
    boolean leadsToLibraryState(Object value) {
        boolean container = value instanceof Map || value instanceof Collection || value instanceof Object[];
        if (!inLibrary) {
            return !container && !(value instanceof ConcurrentLruCache);
        }
        return !container || !(generic || (value instanceof Map && openValues));
    }
}
