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
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plain class or a record of a mod, opened for reading and making its objects.
 *
 * @param fields its instance fields; a record's in the order of its components
 * @param layout what its data says of it
 */
record PlainClass(Class<?> type, List<Field> fields, Data.Layout layout, Constructor<?> constructor) {
    static PlainClass of(Class<?> type) throws NotKeepable {
        List<Field> fields = new ArrayList<>();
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
                fields.add(field);
                names.add(name);
            }
        }
        try {
            return new PlainClass(type, fields, new Data.Layout(hierarchy, names), constructorOf(type, fields));
        } catch (ReflectiveOperationException e) {
            throw DataTypes.notData(type);
        }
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
        if (!field.trySetAccessible() || (!isKept(field) && serializesItself(type))) {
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

    static boolean isKept(Field field) {
        return !Modifier.isTransient(field.getModifiers());
    }

    /** A record's canonical constructor; else the one without parameters, or one that runs none, as serialization has. */
    private static Constructor<?> constructorOf(Class<?> type, List<Field> fields) throws ReflectiveOperationException {
        Constructor<?> constructor;
        try {
            constructor = type.getDeclaredConstructor(
                    type.isRecord() ? fields.stream().map(Field::getType).toArray(Class<?>[]::new) : new Class<?>[0]);
        } catch (NoSuchMethodException e) {
            // By reflection, since javac warns of this class without a way to say that it is meant.
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
            constructor =
                    (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                            .invoke(
                                    factory.getMethod("getReflectionFactory").invoke(null),
                                    type,
                                    Object.class.getConstructor());
        }
        constructor.setAccessible(true);
        return constructor;
    }

    /** Whether a new object has what the initializers of its fields give it. */
    boolean runsInitializers() {
        return constructor.getDeclaringClass() == type;
    }

    /** Makes a record, and refuses one whose constructor gives a simple component another value. */
    Object makeRecord(@Nullable Object[] values, IntPredicate mustStay)
            throws NotKeepable, ReflectiveOperationException {
        Object made = constructor.newInstance(values);
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value != null
                    && mustStay.test(i)
                    && DataTypes.isValue(value)
                    && !value.equals(fields.get(i).get(made))) {
                throw new NotKeepable("the constructor of " + type.getName() + " changes, so a copy would differ."
                                + " Convert the value in a factory method.")
                        .in("." + layout.fields().get(i));
            }
        }
        return made;
    }
}
