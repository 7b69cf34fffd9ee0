package dev.lamella.junit;

import dev.lamella.api.DataType;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries calls and values between a test and a mod. Each has loaded the mod's classes for itself, so the two know an interface or
 * a record by one name but as different types.
 *
 * @param from the loader of the side that a value comes from
 * @param to the loader of the side that it goes to
 */
record ClassBridge(ClassLoader from, ClassLoader to) {
    ClassBridge back() {
        return new ClassBridge(to, from);
    }

    /** The far side's class of the same name, if it has one. */
    Optional<Class<?>> counterpart(Class<?> type) {
        try {
            return Optional.of(Class.forName(type.getName(), false, to));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    /** The value as the far side can use it, where that declares this type. */
    @Nullable
    Object carry(@Nullable Object value, DataType<?> declared) {
        Class<?> wanted = declared.raw();
        if (value == null || wanted.isPrimitive()) {
            return value;
        }
        if (Proxy.isProxyClass(value.getClass())
                && Proxy.getInvocationHandler(value) instanceof Forwarder forwarder
                && wanted.isInstance(forwarder.target)) {
            return forwarder.target;
        }
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        Class<?> other = type.isEnum() || type.isRecord() ? counterpart(type).orElse(type) : type;
        if (other != type) {
            return value instanceof Enum<?> constant
                    ? constant(other, constant.name())
                    : record(value, describe(other));
        }
        if (wanted.isInterface() && (!wanted.isInstance(value) || isCallback(wanted, value))) {
            return Proxy.newProxyInstance(
                    Objects.requireNonNullElse(wanted.getClassLoader(), to),
                    new Class<?>[] {wanted},
                    new Forwarder(value, wanted.getName(), back()));
        }
        Object carried = value instanceof Throwable thrown ? carry(thrown) : contents(value, declared);
        if (!wanted.isInstance(carried) && wanted.isInstance(value)) {
            carried = copy(value, declared);
        }
        if (!wanted.isInstance(carried)) {
            throw new IllegalArgumentException(
                    "A " + type.getName() + " cannot pass between a test and a mod, which have each loaded that"
                            + " class. Interfaces, records, enums and the JDK's types can.");
        }
        return carried;
    }

    /** One of the JDK's interfaces through which values are handed on later. */
    private static boolean isCallback(Class<?> wanted, Object value) {
        return wanted.getPackageName().equals("java.util.function")
                || (Set.of(Iterable.class, Iterator.class, Callable.class, Comparator.class)
                                .contains(wanted)
                        && !(value instanceof Collection));
    }

    private Object copy(Object value, DataType<?> declared) {
        try {
            return SerialCopy.of(
                    value,
                    to,
                    inner -> Objects.requireNonNull(carry(inner, declared.argument(value instanceof Map ? 1 : 0))));
        } catch (IOException | ClassNotFoundException | ClassCastException e) {
            throw new IllegalArgumentException(
                    "A " + value.getClass().getName() + " cannot be copied between a test and a mod.", e);
        }
    }

    /** A container is copied only if one of its items has to be. */
    private Object contents(Object value, DataType<?> declared) {
        DataType<?> item = declared.argument(0);
        if (value instanceof Optional<?> optional) {
            return optional.map(inner -> carry(inner, item));
        } else if (value instanceof Class<?> type) {
            return counterpart(type).orElse(type);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return new AbstractMap.SimpleImmutableEntry<>(
                    carry(entry.getKey(), item), carry(entry.getValue(), declared.argument(1)));
        } else if (value instanceof CompletionStage<?> stage) {
            return stage.thenApply(inner -> carry(inner, item));
        } else if (value instanceof Stream<?> stream) {
            return stream.map(inner -> carry(inner, item));
        } else if (value instanceof Collection<?> items) {
            List<@Nullable Object> carried = new ArrayList<>();
            items.forEach(inner -> carried.add(carry(inner, item)));
            return carried.equals(new ArrayList<>(items))
                    ? value
                    : value instanceof Set ? new LinkedHashSet<>(carried) : carried;
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> carried = new LinkedHashMap<>();
            map.forEach((key, inner) -> carried.put(carry(key, item), carry(inner, declared.argument(1))));
            return carried.equals(map) ? value : carried;
        } else if (value instanceof Object[] items
                && declared.raw().isArray()
                && !declared.raw().isInstance(value)) {
            Class<?> component = declared.raw().getComponentType();
            return Stream.of(items)
                    .map(inner -> carry(inner, declared.argument(0)))
                    .toArray(length -> (Object[]) Array.newInstance(component, length));
        }
        return value;
    }

    private static Object constant(Class<?> type, String name) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static DataType<?> describe(Type type) {
        return DataType.ofGeneric(type, member -> member.setAccessible(true));
    }

    private Object record(Object value, DataType<?> type) {
        DataType<?> own = describe(value.getClass());
        try {
            return type.make(type.fields().stream()
                    .map(field -> carry(own.get(value, field.name()), field.type()))
                    .toArray());
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException("A " + type + " cannot be copied between a test and a mod.", e);
        }
    }

    /** An exception of a mod's own class is copied, so that the far side can catch it. */
    private Throwable carry(Throwable thrown) {
        return counterpart(thrown.getClass())
                        .filter(other -> other != thrown.getClass())
                        .isPresent()
                ? (Throwable) copy(thrown, DataType.of(Object.class))
                : thrown;
    }

    /** Calls the method of {@code type} that has the name and the parameters of one on the near side. */
    @Nullable
    Object call(Object target, Class<?> type, Method called, @Nullable Object @Nullable [] args) throws Throwable {
        Method method = Stream.concat(Stream.of(type.getMethods()), Stream.of(Object.class.getMethods()))
                .filter(candidate -> signature(candidate).equals(signature(called)))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodError(called.toString()));
        @Nullable Object[] carried = new Object[method.getParameterCount()];
        for (int i = 0; args != null && i < carried.length; i++) {
            carried[i] = carry(args[i], describe(method.getGenericParameterTypes()[i]));
        }
        try {
            var unused = method.trySetAccessible();
            return back().carry(method.invoke(target, carried), describe(called.getGenericReturnType()));
        } catch (InvocationTargetException e) {
            throw back().carry(Objects.requireNonNull(e.getCause()));
        }
    }

    private static String signature(Method method) {
        return method.getName()
                + Stream.of(method.getParameterTypes()).map(Class::getName).toList();
    }

    /** Stands for an object of the other side. */
    private static final class Forwarder implements InvocationHandler {
        private final Object target;
        private final String type;
        private final ClassBridge toTarget;

        Forwarder(Object target, String type, ClassBridge toTarget) {
            this.target = target;
            this.type = type;
            this.toTarget = toTarget;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] args)
                throws Throwable {
            return toTarget.call(target, Class.forName(type, false, toTarget.to), method, args);
        }
    }
}
