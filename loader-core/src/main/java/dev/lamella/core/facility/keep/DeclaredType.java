package dev.lamella.core.facility.keep;

import dev.lamella.core.facility.types.GenericTypes;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A declared type with its type variables filled in, as far as anything says what they are. */
record DeclaredType(Class<?> raw, List<DeclaredType> arguments) {
    static final DeclaredType ANY = of(Object.class);

    static DeclaredType of(Class<?> raw) {
        return new DeclaredType(raw, List.of());
    }

    /** An array has its component as its one argument. */
    private static DeclaredType of(Type type, Map<Type, DeclaredType> variables) {
        if (type instanceof WildcardType wildcard) {
            return of(wildcard.getUpperBounds()[0], variables);
        }
        if (type instanceof GenericArrayType array) {
            DeclaredType component = of(array.getGenericComponentType(), variables);
            return new DeclaredType(GenericTypes.raw(type), List.of(component));
        }
        if (type instanceof ParameterizedType generic) {
            return new DeclaredType(
                    GenericTypes.raw(type),
                    Arrays.stream(generic.getActualTypeArguments())
                            .map(argument -> of(argument, variables))
                            .toList());
        }
        return variables.getOrDefault(type, of(GenericTypes.raw(type)));
    }

    DeclaredType argument(int index) {
        return index < arguments.size() ? arguments.get(index) : ANY;
    }

    /** The type of the elements of an array of that class, which is declared as this. */
    DeclaredType component(Class<?> array) {
        DeclaredType own = of(Objects.requireNonNull(array.getComponentType()));
        return raw.isArray() && own.raw.isAssignableFrom(argument(0).raw) ? argument(0) : own;
    }

    /** The type of a field in an object of the class {@code actual}, which is declared as this. */
    DeclaredType ofField(Field field, Class<?> actual) {
        Map<Type, DeclaredType> variables = new HashMap<>();
        if (actual == raw) {
            bind(raw.getTypeParameters(), variables);
        }
        Stream.concat(Stream.of(actual.getGenericSuperclass()), Arrays.stream(actual.getGenericInterfaces()))
                .filter(supertype -> supertype instanceof ParameterizedType && GenericTypes.raw(supertype) == raw)
                .forEach(supertype -> bind(((ParameterizedType) supertype).getActualTypeArguments(), variables));
        for (Class<?> type = actual; type != field.getDeclaringClass(); type = type.getSuperclass()) {
            DeclaredType parent = of(Objects.requireNonNull(type).getGenericSuperclass(), variables);
            parent.bind(parent.raw.getTypeParameters(), variables);
        }
        return of(field.getGenericType(), variables);
    }

    private void bind(Type[] parameters, Map<Type, DeclaredType> variables) {
        for (int i = 0; i < Math.min(parameters.length, arguments.size()); i++) {
            if (parameters[i] instanceof TypeVariable) {
                variables.put(parameters[i], arguments.get(i));
            }
        }
    }
}
