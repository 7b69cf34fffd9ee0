package dev.lamella.js;

import dev.lamella.api.CommandHandler;
import dev.lamella.api.Extender;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A Java interface that a script implements, with one function or with an object that has its methods. */
final class ScriptProxy implements InvocationHandler {
    private static final Object NOT_IMPLEMENTED = new Object();

    private final Realm realm;
    private final Value code;
    private final boolean isFunction;

    /** Tells the code apart from the script's other objects, without its lock. */
    private final int id;

    private ScriptProxy(Realm realm, Value code) {
        this.realm = realm;
        this.code = code;
        this.isFunction = code.canExecute();
        this.id = realm.helper("idOf", code).asInt();
    }

    static boolean fits(Class<?> type, Value code) {
        Set<String> needed = Members.abstractMethods(type);
        if (type.isSealed() || JavaObject.unwrap(code) != null) {
            return false;
        }
        return code.canExecute() ? needed.size() == 1 : needed.stream().allMatch(code::canInvokeMember);
    }

    /** Among overloads, prefers the interface with a function's number of parameters, then one that keeps its result. */
    static int misfit(Class<?> type, Value code) {
        Value length = code.canExecute() ? code.getMember("length") : null;
        int parameters = length != null && length.fitsInInt() ? length.asInt() : -1;
        return Members.abstractMethods(type).stream()
                .flatMap(name -> Members.methods(type, name, false).stream())
                .mapToInt(method -> (method.getParameterCount() == parameters ? 0 : 2)
                        + (method.getReturnType() == void.class ? 1 : 0))
                .min()
                .orElse(0);
    }

    static Object of(Realm realm, Class<?> type, Value code) {
        if (!fits(type, code)) {
            throw realm.typeError(type.getName()
                    + (type.isSealed()
                            ? " is sealed"
                            : " needs an object with the methods " + Members.abstractMethods(type)));
        }
        // The proxy's class stays with the interface's loader, and refers to neither the script nor the engine.
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new ScriptProxy(realm, code));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] nullableArgs)
            throws Throwable {
        @Nullable Object[] args = nullableArgs == null ? new Object[0] : nullableArgs;
        if (method.getDeclaringClass() == Object.class) {
            return invokeObjectMethod(method, args);
        }
        try {
            Object result = method.isDefault() && isFunction
                    ? NOT_IMPLEMENTED
                    : realm.<@Nullable Object>run(() -> call(method, args));
            return NOT_IMPLEMENTED.equals(result) ? InvocationHandler.invokeDefault(proxy, method, args) : result;
        } catch (ScriptError e) {
            // An exception that the method names is part of its contract; its callers catch it by that type.
            for (Class<?> declared : method.getExceptionTypes()) {
                if (!declared.isInstance(e) && declared.isInstance(e.getCause())) {
                    throw Objects.requireNonNull(e.getCause());
                }
            }
            throw e;
        }
    }

    /** Two proxies of one function are equal, so that a listener can be removed as it was added. */
    private Object invokeObjectMethod(Method method, @Nullable Object[] args) {
        return switch (method.getName()) {
            case "equals" ->
                args[0] != null
                        && Proxy.isProxyClass(args[0].getClass())
                        && Proxy.getInvocationHandler(args[0]) instanceof ScriptProxy other
                        && other.realm == realm
                        && other.id == id;
            case "hashCode" -> id;
            default -> "a function of the script " + realm.mod().name();
        };
    }

    /** A caller that needs a value waits for a promise of it. */
    private @Nullable Object call(Method method, @Nullable Object[] args) {
        if (!isFunction && !code.canInvokeMember(method.getName())) {
            if (method.isDefault()) {
                return NOT_IMPLEMENTED;
            }
            throw realm.typeError("The script's object no longer has the method " + method.getName());
        }
        // A command's words are the script's to change, as with shift.
        @Nullable
        Object[] values = realm.values()
                .allToScript(
                        method.getDeclaringClass() == CommandHandler.class && args[0] instanceof List<?> words
                                ? new Object[] {new ArrayList<>(words)}
                                : args);
        Supplier<Value> call = () -> isFunction ? code.execute(values) : code.invokeMember(method.getName(), values);
        Class<?> type = method.getReturnType();
        boolean waits = (type != void.class && !Conversion.isFuture(type))
                || method.getDeclaringClass() == AutoCloseable.class
                || method.getDeclaringClass() == Extender.class;
        Value result = waits ? Promises.await(realm, call) : call.get();
        if (method.getDeclaringClass() == Consumer.class) {
            Promises.countAsCall(realm, result);
        }
        if (type == void.class) {
            return null;
        }
        if (method.getDeclaringClass() == Comparator.class && type == int.class) {
            return realm.helper("sign", result).asInt();
        }
        return type == boolean.class
                ? (Object) realm.helper("truthy", result).asBoolean()
                : realm.values().toJava(result, type);
    }
}
