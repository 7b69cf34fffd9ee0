package dev.lamella.core.facility.keep;

import dev.lamella.core.loading.layer.ModLayer;
import java.io.Externalizable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plain class or a record of a mod, opened for reading and making its objects.
 *
 * @param fields its instance fields but for the transient ones; a record's are in the order of its components
 * @param constructor a record's canonical constructor, or else the one without parameters, if there is one
 * @param blank makes an object of a plain class without running any of its code
 */
record PlainClass(
        Class<?> type,
        List<Field> fields,
        List<Field> transients,
        Data.Layout layout,
        @Nullable Constructor<?> constructor,
        Constructor<?> blank) {
    static PlainClass of(Class<?> type) throws NotKeepable {
        List<Field> fields = new ArrayList<>();
        List<Field> transients = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<String> hierarchy = new ArrayList<>();
        for (Class<?> owner = type; owner != Object.class && owner != Record.class; owner = owner.getSuperclass()) {
            if (DataTypes.isOfJdk(Objects.requireNonNull(owner)) || owner.isHidden()) {
                throw DataTypes.notData(type);
            }
            ModLayer.openToRuntime(owner);
            hierarchy.add(owner.getName());
            for (Field field : instanceFields(owner)) {
                requireUsable(field, type);
                String name = field.getName();
                while (names.contains(name)) {
                    name = "super." + name;
                }
                if (Modifier.isTransient(field.getModifiers())) {
                    transients.add(field);
                } else {
                    fields.add(field);
                    names.add(name);
                }
            }
        }
        Class<?>[] parameters =
                type.isRecord() ? fields.stream().map(Field::getType).toArray(Class<?>[]::new) : new Class<?>[0];
        Constructor<?> constructor = Stream.of(type.getDeclaredConstructors())
                .filter(any -> Arrays.equals(any.getParameterTypes(), parameters) && any.trySetAccessible())
                .findFirst()
                .orElse(null);
        Constructor<?> blank = type.isRecord() && constructor != null ? constructor : blankConstructorOf(type);
        List<String> optionals = fields.stream()
                .filter(field -> field.getType() == Optional.class)
                .map(field -> names.get(fields.indexOf(field)))
                .toList();
        return new PlainClass(
                type, fields, transients, new Data.Layout(hierarchy, names, optionals), constructor, blank);
    }

    private static List<Field> instanceFields(Class<?> owner) {
        List<String> components = Arrays.stream(owner.isRecord() ? owner.getRecordComponents() : new RecordComponent[0])
                .map(RecordComponent::getName)
                .toList();
        return Arrays.stream(owner.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .sorted(Comparator.comparing(field -> components.indexOf(field.getName())))
                .toList();
    }

    private static void requireUsable(Field field, Class<?> type) throws NotKeepable {
        if (field.isSynthetic()) {
            throw new NotKeepable("is of the inner class " + type.getName() + ". Make that class static.");
        }
        // A class that serializes itself, as Guava's collections do, keeps its data in transient fields.
        if (!field.trySetAccessible() || (Modifier.isTransient(field.getModifiers()) && serializesItself(type))) {
            throw DataTypes.notData(type);
        }
    }

    private static boolean serializesItself(Class<?> type) {
        return Externalizable.class.isAssignableFrom(type)
                || Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                        .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                        .anyMatch(
                                method -> Set.of("writeObject", "writeReplace").contains(method.getName()));
    }

    /** It is the constructor that serialization uses. Naming its factory in code is a compiler warning that cannot be suppressed. */
    private static Constructor<?> blankConstructorOf(Class<?> type) throws NotKeepable {
        try {
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
            return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(
                            factory.getMethod("getReflectionFactory").invoke(null),
                            type,
                            Object.class.getConstructor());
        } catch (ReflectiveOperationException e) {
            throw DataTypes.notData(type);
        }
    }

    /** An object whose fields have what their initializers give them, if the class has a constructor without parameters. */
    Object newInitialized() throws ReflectiveOperationException {
        return Objects.requireNonNullElse(constructor, blank).newInstance();
    }

    /** The field has been opened. */
    static @Nullable Object get(Field field, @Nullable Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field + " is closed", e);
        }
    }
}
