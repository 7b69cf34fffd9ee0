package dev.lamella.api;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Describes a type of data. Settings, the arguments of commands and kept state are all read through this description.
 *
 * <p>A Java mod never needs this class, because it declares records. A manager for another language builds a
 * description from what its mod declares, and passes it to {@link ModContext#config(DataType, DataRecord)} or to {@link
 * Commands#register(String, String, DataType, TypedCommandHandler)}. A framework can use it to read the fields of
 * records and to create records.
 *
 * <p>A description of a mod's class keeps that mod in memory, as the class itself does.
 *
 * @param <T> the class of its values
 */
public final class DataType<T> {
    @SuppressWarnings("UnnecessaryLambda") // Several factories share it.
    private static final Consumer<AccessibleObject> NO_OPENER = member -> {};

    private static final DataType<Object> ANY = of(Object.class);

    /**
     * One field of a record.
     *
     * @param marks the annotations that it has, or would have in Java, such as {@link Live} or {@link NamedArgument}
     * @param label what a command's usage calls its value; empty for the default
     */
    public record Field(String name, DataType<?> type, Set<Class<? extends Annotation>> marks, String label) {
        /** Copies the marks. */
        public Field {
            marks = Set.copyOf(marks);
        }

        /** A field whose value has the default label. */
        public Field(String name, DataType<?> type, Set<Class<? extends Annotation>> marks) {
            this(name, type, marks, "");
        }
    }

    private final Class<T> raw;
    private final Class<?> boxed;
    private final List<DataType<?>> arguments;
    private final List<String> choices;
    private final List<Field> described;
    private final Consumer<AccessibleObject> opener;

    /** A record's members are looked up at their first use, since a record may contain itself. */
    private volatile @Nullable List<Field> fields;

    private volatile @Nullable Constructor<T> constructor;

    private DataType(
            Class<T> raw,
            List<DataType<?>> arguments,
            List<String> choices,
            List<Field> described,
            Consumer<AccessibleObject> opener) {
        this.raw = raw;
        this.boxed = raw.isPrimitive() ? MethodType.methodType(raw).wrap().returnType() : raw;
        this.arguments = List.copyOf(arguments);
        this.choices = List.copyOf(choices);
        this.described = List.copyOf(described);
        this.opener = opener;
    }

    /** Describes a simple type, or a public record of an exported package. */
    public static <T> DataType<T> of(Class<T> type) {
        return of(type, NO_OPENER);
    }

    /**
     * Describes any class.
     *
     * @param opener makes a record's constructor or accessor usable with the caller's rights, as {@code member ->
     *     member.setAccessible(true)} does
     */
    public static <T> DataType<T> of(Class<T> type, Consumer<AccessibleObject> opener) {
        List<DataType<?>> component = type.isArray() ? List.of(of(type.getComponentType(), opener)) : List.of();
        return new DataType<>(type, component, List.of(), List.of(), opener);
    }

    /** Describes a type with its type arguments. A wildcard or a type variable stands for its upper bound. */
    public static DataType<?> ofGeneric(Type type, Consumer<AccessibleObject> opener) {
        return resolve(type, Map.of(), opener);
    }

    /** Describes a string that must be one of these words, like the name of an enum constant. */
    public static DataType<String> choiceOf(List<String> words) {
        return new DataType<>(String.class, List.of(), words, List.of(), NO_OPENER);
    }

    /** Describes a generic class of the JDK, such as an {@code Optional}, a {@code List} or a {@code Map}. */
    public static DataType<?> containerOf(Class<?> container, DataType<?>... arguments) {
        return new DataType<>(container, List.of(arguments), List.of(), List.of(), NO_OPENER);
    }

    /** Describes a record that has no Java class. */
    public static DataType<DataRecord> recordOf(List<Field> fields) {
        return new DataType<>(DataRecord.class, List.of(), List.of(), fields, NO_OPENER);
    }

    private static DataType<?> resolve(Type type, Map<Type, DataType<?>> variables, Consumer<AccessibleObject> opener) {
        if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0], variables, opener);
        } else if (type instanceof TypeVariable<?> variable) {
            Type bound = variable.getBounds()[0];
            // A bound such as Comparable<T> refers to its own type variable.
            return variables.containsKey(type)
                    ? variables.get(type)
                    : resolve(
                            bound instanceof ParameterizedType generic ? generic.getRawType() : bound,
                            variables,
                            opener);
        } else if (type instanceof GenericArrayType array) {
            DataType<?> component = resolve(array.getGenericComponentType(), variables, opener);
            return new DataType<>(component.raw.arrayType(), List.of(component), List.of(), List.of(), opener);
        } else if (type instanceof ParameterizedType generic) {
            List<DataType<?>> arguments = new ArrayList<>();
            for (Type argument : generic.getActualTypeArguments()) {
                arguments.add(resolve(argument, variables, opener));
            }
            return new DataType<>((Class<?>) generic.getRawType(), arguments, List.of(), List.of(), opener);
        }
        return of((Class<?>) type, opener);
    }

    /** Its class, which may be a primitive type. */
    public Class<T> raw() {
        return raw;
    }

    /** Its class, or the box of a primitive type. */
    public Class<?> boxed() {
        return boxed;
    }

    /** Its type arguments. An array has the type of its elements as its one argument. */
    public List<DataType<?>> arguments() {
        return arguments;
    }

    /** Returns one of the {@link #arguments}, or {@code Object} if that argument is not known. */
    public DataType<?> argument(int index) {
        return index < arguments.size() ? arguments.get(index) : ANY;
    }

    /** The names of an enum's constants, or the words of {@link #choiceOf}. It is empty for any other type. */
    public List<String> choices() {
        List<String> names = new ArrayList<>(choices);
        for (Object constant : raw.isEnum() ? raw.getEnumConstants() : new Object[0]) {
            names.add(((Enum<?>) constant).name());
        }
        return names;
    }

    /**
     * The type of a member of an object that is declared as this type, with the type variables filled in.
     *
     * @param actual the object's class, which may be a subclass of this one
     * @param declarer the class that declares the member: {@code actual}, or one of its superclasses
     */
    public DataType<?> typeOfMember(Class<?> actual, Class<?> declarer, Type member) {
        Map<Type, DataType<?>> variables = new HashMap<>();
        List<Type> supertypes = new ArrayList<>(List.of(actual.getGenericInterfaces()));
        supertypes.add(actual.getGenericSuperclass());
        for (Type supertype : supertypes) {
            if (supertype instanceof ParameterizedType generic && generic.getRawType() == raw) {
                bind(generic.getActualTypeArguments(), variables);
            }
        }
        bind(actual == raw ? raw.getTypeParameters() : new Type[0], variables);
        for (Class<?> type = actual; type != declarer; type = type.getSuperclass()) {
            DataType<?> parent = resolve(Objects.requireNonNull(type).getGenericSuperclass(), variables, opener);
            parent.bind(parent.raw.getTypeParameters(), variables);
        }
        return resolve(member, variables, opener);
    }

    private void bind(Type[] parameters, Map<Type, DataType<?>> variables) {
        for (int i = 0; i < Math.min(parameters.length, arguments.size()); i++) {
            if (parameters[i] instanceof TypeVariable) {
                variables.put(parameters[i], arguments.get(i));
            }
        }
    }

    /** The fields of a record, in their order. It is empty for any other type. */
    public List<Field> fields() {
        List<Field> known = raw == DataRecord.class || !raw.isRecord() ? described : fields;
        if (known == null) {
            List<Field> found = new ArrayList<>();
            for (RecordComponent component : raw.getRecordComponents()) {
                Set<Class<? extends Annotation>> marks = new HashSet<>();
                for (Annotation annotation : component.getAnnotations()) {
                    marks.add(annotation.annotationType());
                }
                NamedArgument named = component.getAnnotation(NamedArgument.class);
                DataType<?> type = typeOfMember(raw, raw, component.getGenericType());
                found.add(new Field(component.getName(), type, marks, named == null ? "" : named.value()));
            }
            known = List.copyOf(found);
            fields = known;
        }
        return known;
    }

    /**
     * Reads a field of a record of this type.
     *
     * @throws IllegalArgumentException if the record has no such field, or its accessor cannot be called or throws
     */
    public @Nullable Object get(Object record, String field) {
        if (record instanceof DataRecord values) {
            return values.byName().get(field);
        }
        try {
            Method accessor = raw.getDeclaredMethod(field);
            opener.accept(accessor);
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read " + field + " of a " + raw.getName() + ".", e);
        }
    }

    /**
     * Makes a record of this type from a value for each field.
     *
     * @throws InvocationTargetException if the record's constructor refuses the values
     * @throws IllegalArgumentException if this is no record, the values do not fit, or the constructor cannot be called
     */
    public T make(@Nullable Object... values) throws InvocationTargetException {
        if (values.length != fields().size()) {
            throw new IllegalArgumentException(
                    this + " has " + fields().size() + " fields, not " + values.length + ".");
        } else if (raw == DataRecord.class) {
            Map<String, @Nullable Object> byName = new LinkedHashMap<>();
            for (int i = 0; i < values.length; i++) {
                byName.put(described.get(i).name(), values[i]);
            }
            return raw.cast(new DataRecord(byName));
        }
        try {
            return constructor().newInstance(values);
        } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
            throw new IllegalArgumentException("Cannot make a " + raw.getName() + ".", e);
        }
    }

    private Constructor<T> constructor() throws NoSuchMethodException {
        Constructor<T> known = constructor;
        if (known == null) {
            RecordComponent[] components =
                    Objects.requireNonNullElse(raw.getRecordComponents(), new RecordComponent[0]);
            Class<?>[] parameters = new Class<?>[components.length];
            for (int i = 0; i < parameters.length; i++) {
                parameters[i] = components[i].getType();
            }
            known = raw.getDeclaredConstructor(parameters);
            opener.accept(known);
            constructor = known;
        }
        return known;
    }

    /**
     * Converts a number to this type. The result is empty if the conversion would change the value, for example when
     * 1.5 or 3000000000 is converted to an {@code int}.
     */
    public Optional<Number> exactly(Number number) {
        return Optional.ofNullable(ExactNumbers.convert(number, boxed));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType<?> type
                && raw == type.raw
                && arguments.equals(type.arguments)
                && choices.equals(type.choices)
                && described.equals(type.described);
    }

    @Override
    public int hashCode() {
        return 31 * raw.hashCode() + arguments.hashCode();
    }

    @Override
    public String toString() {
        String list = arguments.toString();
        return raw.getTypeName()
                + (arguments.isEmpty() || raw.isArray() ? "" : "<" + list.substring(1, list.length() - 1) + ">");
    }
}
