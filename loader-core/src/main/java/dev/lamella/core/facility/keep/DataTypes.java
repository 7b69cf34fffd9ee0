package dev.lamella.core.facility.keep;

import dev.lamella.core.facility.types.GenericTypes;
import dev.lamella.core.loading.layer.ModLayer;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Tells which classes are data, and reflects on the plain ones. It caches for one use, so it keeps no mod in memory. */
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

    private final Map<Class<?>, Map<String, Field>> fields = new HashMap<>();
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
        return type.getPackageName().matches("java\\.time(\\.(chrono|temporal|zone))?");
    }

    static NotData notData(Class<?> type) {
        String what = type.isHidden() ? "a lambda" : "a " + type.getName();
        return new NotData("is " + what + ", and that is not data. Mark the field transient, or keep only its data.");
    }

    /** Refuses a declared type that cannot be data, whether or not anything holds a value of it yet. */
    void require(Type type) throws NotData {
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

    private static void requireOfJdk(Class<?> type) throws NotData {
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

    private void requireOfMod(Class<?> type) throws NotData {
        if (type.isInterface() && !type.isSealed()) {
            throw new NotData("is of the interface " + type.getName()
                    + ", and a service is not data. Mark the field transient or, if it is data, seal the interface.");
        }
        for (Class<?> subtype : type.isSealed() ? type.getPermittedSubclasses() : new Class<?>[0]) {
            require(subtype);
        }
        for (Field field : type.isInterface() ? List.<Field>of() : travelling(type)) {
            try {
                require(field.getGenericType());
            } catch (NotData e) {
                throw e.in("." + field.getName());
            }
        }
    }

    private List<Field> travelling(Class<?> type) throws NotData {
        return fields(type).values().stream().filter(DataTypes::travels).toList();
    }

    static boolean travels(Field field) {
        return !Modifier.isTransient(field.getModifiers());
    }

    /** The accessible instance fields of a plain class or a record, by name. One that a subclass hides is {@code super.name}. */
    Map<String, Field> fields(Class<?> type) throws NotData {
        Map<String, Field> known = fields.get(type);
        if (known == null) {
            known = new LinkedHashMap<>();
            for (Class<?> owner = type; owner != Object.class && owner != Record.class; owner = owner.getSuperclass()) {
                addFields(type, Objects.requireNonNull(owner), known);
            }
            fields.put(type, known);
        }
        return known;
    }

    private static void addFields(Class<?> type, Class<?> owner, Map<String, Field> known) throws NotData {
        if (isOfJdk(owner) || owner.isHidden()) {
            throw notData(type);
        }
        ModLayer.openToRuntime(owner);
        for (Field field : owner.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                continue;
            }
            if (field.isSynthetic()) {
                throw new NotData("is of the inner class " + type.getName() + ". Make that class static.");
            }
            // A class that serializes itself, as Guava's collections do, keeps its data in transient fields.
            if (!field.trySetAccessible() || (!travels(field) && serializesItself(type))) {
                throw notData(type);
            }
            String name = field.getName();
            while (known.putIfAbsent(name, field) != null) {
                name = "super." + name;
            }
        }
    }

    private static boolean serializesItself(Class<?> type) {
        return Externalizable.class.isAssignableFrom(type)
                || Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                        .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                        .anyMatch(
                                method -> Set.of("writeObject", "writeReplace").contains(method.getName()));
    }
}
