package dev.lamella.core.facility.keep;

import dev.lamella.core.facility.types.GenericTypes;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/** Tells which classes are data. It caches for one use, so it keeps no mod in memory. */
final class DataTypes {
    private static final Set<Class<?>> VALUES = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Character.class,
            String.class,
            BigInteger.class,
            BigDecimal.class,
            URI.class,
            UUID.class,
            Locale.class,
            Currency.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class);

    /** The JDK's types that say too little: what they hold is judged by itself. */
    private static final Set<Class<?>> GENERAL = Set.of(
            Object.class,
            Number.class,
            CharSequence.class,
            Comparable.class,
            Serializable.class,
            Record.class,
            Enum.class,
            Iterable.class,
            Comparator.class,
            Path.class);

    private final Map<Class<?>, PlainClass> plainClasses = new HashMap<>();
    private final Set<Class<?>> checked = new HashSet<>();

    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    /** Whether an object is of the JDK, cannot change and holds nothing of a mod. */
    static boolean isValue(Object value) {
        return VALUES.contains(value.getClass())
                || (isTime(value.getClass()) && value instanceof Serializable && !(value instanceof Throwable))
                || (value instanceof Path path && path.getFileSystem() == FileSystems.getDefault());
    }

    private static boolean isTime(Class<?> type) {
        String name = type.getPackageName();
        return name.startsWith("java.time") && !name.equals("java.time.format");
    }

    static NotKeepable notData(Class<?> type) {
        String what = type.isHidden() ? "a lambda" : "a " + type.getName();
        return new NotKeepable(
                "is " + what + ", and that is not data. Mark the field transient, or keep only its data.");
    }

    /** Refuses a declared type that cannot be data, whether or not anything holds a value of it yet. */
    void require(Type type) throws NotKeepable {
        if (type instanceof ParameterizedType generic) {
            for (Type argument : generic.getActualTypeArguments()) {
                require(argument);
            }
        }
        Class<?> raw = GenericTypes.raw(type);
        if (raw.isArray()) {
            require(GenericTypes.component(type));
        } else if (isOfJdk(raw)) {
            requireOfJdk(raw);
        } else if (!raw.isEnum() && checked.add(raw)) {
            requireOfMod(raw);
        }
    }

    private static void requireOfJdk(Class<?> type) throws NotKeepable {
        if (!(type.isPrimitive()
                || type.isEnum()
                || VALUES.contains(type)
                || GENERAL.contains(type)
                || isTime(type)
                || Wrappers.isWrapper(type)
                || Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type))) {
            throw notData(type);
        }
    }

    private void requireOfMod(Class<?> type) throws NotKeepable {
        if (type.isInterface() && !type.isSealed()) {
            throw new NotKeepable("is of the interface " + type.getName()
                    + ", and a service is not data. Mark the field transient or, if it is data, seal the interface.");
        }
        for (Class<?> subtype : type.isSealed() ? type.getPermittedSubclasses() : new Class<?>[0]) {
            require(subtype);
        }
        for (Field field : type.isInterface() ? List.<Field>of() : plain(type).fields()) {
            try {
                require(PlainClass.isKept(field) ? field.getGenericType() : Object.class);
            } catch (NotKeepable e) {
                throw e.in("." + field.getName());
            }
        }
    }

    PlainClass plain(Class<?> type) throws NotKeepable {
        PlainClass known = plainClasses.get(type);
        if (known == null) {
            known = PlainClass.of(type);
            plainClasses.put(type, known);
        }
        return known;
    }
}
