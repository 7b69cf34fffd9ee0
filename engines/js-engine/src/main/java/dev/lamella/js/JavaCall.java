package dev.lamella.js;

import dev.lamella.api.Commands;
import dev.lamella.api.Registration;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** One overload of a method or a constructor, fitted to a script's arguments. */
final class JavaCall {
    /** As in Java, a call that needs no array made for it comes first. */
    private static final int COST_OF_VARARGS = 50;

    private final Realm realm;
    private final Executable code;
    private final boolean packs;
    private final List<Class<?>> types = new ArrayList<>();
    private final List<Conversion> conversions = new ArrayList<>();
    private final List<Value> given = new ArrayList<>();

    /** Java code that a script has asked for. */
    interface Action {
        @Nullable
        Object run() throws ReflectiveOperationException;
    }

    private JavaCall(Realm realm, Executable code, boolean packs) {
        this.realm = realm;
        this.code = code;
        this.packs = packs;
    }

    /** The overload that needs the least conversion and, among equals, has the most specific parameters. */
    static JavaCall choose(Realm realm, List<? extends Executable> overloads, Value[] args) {
        List<JavaCall> fitting = new ArrayList<>();
        for (Executable overload : overloads) {
            Stream.of(new JavaCall(realm, overload, false), new JavaCall(realm, overload, true))
                    .filter(call -> call.fit(args))
                    .forEach(fitting::add);
        }
        int least = fitting.stream().mapToInt(JavaCall::cost).min().orElseThrow(() -> mismatch(realm, overloads, args));
        fitting.removeIf(call -> call.cost() > least);
        // Reflection lists overloads in no fixed order, so a tie must not go to the first.
        return Collections.min(
                fitting,
                Comparator.<JavaCall>comparingLong(call ->
                                -fitting.stream().filter(call::isAsSpecificAs).count())
                        .thenComparing(call -> call.types.toString()));
    }

    /** Runs Java code, and throws its failure into the script unless the script must stop. */
    static @Nullable Object guarded(Realm realm, Action action) {
        Object result;
        try {
            result = action.run();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            Throwable failure = e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
            if (failure instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            Turn.current().check();
            throw ScriptError.toScript(realm, failure);
        }
        Turn.current().check();
        return result;
    }

    /** Makes the call, and returns its result as a script's value. */
    @Nullable
    Object invoke(@Nullable Object target) {
        Object[] args = arguments();
        if (!(code instanceof Method method)) {
            return realm.values()
                    .wrap(Objects.requireNonNull(guarded(realm, () -> ((Constructor<?>) code).newInstance(args))));
        }

        Action call = () -> method.invoke(target, args);
        Object result = guarded(realm, waitsForOtherScripts(target) ? () -> withoutLock(call) : call);
        copyBack(args);
        return method.getReturnType() == void.class
                ? realm.helper("undefined")
                : realm.values().toScript(result);
    }

    /** A method such as {@code read} fills the array of numbers that it is given, which is a copy of the script's. */
    private void copyBack(Object[] args) {
        for (int i = 0; i < args.length - (packs ? 1 : 0); i++) {
            Class<?> type = types.get(i);
            if (type.isArray()
                    && type.getComponentType().isPrimitive()
                    && args[i] != null
                    && JavaObject.unwrap(given.get(i)) == null) {
                Value array = Conversion.asArray(realm, given.get(i), type);
                for (int at = 0; at < Math.min(Array.getLength(args[i]), array.getArraySize()); at++) {
                    Object now = Array.get(args[i], at);
                    if (!now.equals(realm.values().toJava(array.getArrayElement(at), type.getComponentType()))) {
                        array.setArrayElement(at, realm.values().toScript(now));
                    }
                }
            }
        }
    }

    /** An operation may run this script's callbacks on another thread, which needs the lock that its caller holds. */
    private boolean waitsForOtherScripts(@Nullable Object target) {
        return switch (code.getName()) {
            case "get", "join" -> target instanceof Future<?> future && !future.isDone();
            case "execute" -> target instanceof Commands;
            default -> false;
        };
    }

    private static @Nullable Object withoutLock(Action call) throws ReflectiveOperationException {
        try (Registration paused = Turn.current().pause()) {
            return call.run();
        }
    }

    private boolean fit(Value[] args) {
        Class<?>[] parameters = code.getParameterTypes();
        int fixed = packs ? parameters.length - 1 : parameters.length;
        if (packs ? !code.isVarArgs() || args.length < fixed : args.length != fixed) {
            return false;
        }
        for (int i = 0; i < args.length; i++) {
            Class<?> type = i < fixed ? parameterType(i, args) : parameters[fixed].getComponentType();
            Conversion conversion = Conversion.find(realm, args[i], type);
            if (conversion == null) {
                return false;
            }
            types.add(type);
            conversions.add(conversion);
            given.add(args[i]);
        }
        return true;
    }

    /** In {@code provide(Class<T>, T)} and the like, the first argument says what the second must become. */
    private Class<?> parameterType(int index, Value[] args) {
        Type[] generic = code.getGenericParameterTypes();
        if (generic.length == args.length && generic[index] instanceof TypeVariable<?> variable) {
            for (int i = 0; i < index; i++) {
                if (generic[i] instanceof ParameterizedType token
                        && token.getRawType() == Class.class
                        && token.getActualTypeArguments()[0].equals(variable)
                        && JavaObject.unwrap(args[i]) instanceof Class<?> type) {
                    return type;
                }
            }
        }
        return code.getParameterTypes()[index];
    }

    private int cost() {
        return conversions.stream().mapToInt(Conversion::cost).sum() + (packs ? COST_OF_VARARGS : 0);
    }

    private boolean isAsSpecificAs(JavaCall other) {
        return IntStream.range(0, types.size()).allMatch(i -> other.types.get(i).isAssignableFrom(types.get(i)));
    }

    private Object[] arguments() {
        if (!packs) {
            return conversions.stream().map(Conversion::apply).toArray();
        }
        int fixed = code.getParameterCount() - 1;
        Object rest = Conversion.toArray(
                code.getParameterTypes()[fixed].getComponentType(), conversions.subList(fixed, conversions.size()));
        return Stream.concat(conversions.stream().limit(fixed).map(Conversion::apply), Stream.of(rest))
                .toArray();
    }

    private static RuntimeException mismatch(Realm realm, List<? extends Executable> overloads, Value[] args) {
        String wanted = overloads.stream()
                .map(overload ->
                        listed(Arrays.stream(overload.getParameterTypes()).map(Class::getSimpleName)))
                .sorted()
                .collect(Collectors.joining(" or "));
        return realm.typeError(overloads.get(0).getName() + " takes " + wanted + ", not "
                + listed(Arrays.stream(args).map(realm.values()::kind)));
    }

    private static String listed(Stream<String> names) {
        return names.collect(Collectors.joining(", ", "(", ")"));
    }
}
