package dev.lamella.js;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** A Java interface that a script implements, with one function or with an object that has its methods. */
final class ScriptProxy implements InvocationHandler {
    private final Realm realm;
    private final Scriptable code;

    private ScriptProxy(Realm realm, Scriptable code) {
        this.realm = realm;
        this.code = code;
    }

    static boolean fits(Class<?> type, Scriptable code) {
        Set<String> needed = Members.abstractMethods(type);
        if (code instanceof JavaValue || type.isSealed()) {
            return false;
        }
        return code instanceof Function
                ? needed.size() == 1
                : needed.stream().allMatch(name -> ownMethod(code, name) != null);
    }

    /** Among overloads, prefers the interface with a function's number of parameters, then one that keeps its result. */
    static int misfit(Class<?> type, Scriptable code) {
        int parameters = code instanceof BaseFunction function ? function.getLength() : -1;
        return Members.abstractMethods(type).stream()
                .flatMap(name -> Members.methods(type, name, false).stream())
                .mapToInt(method -> (method.getParameterCount() == parameters ? 0 : 2)
                        + (method.getReturnType() == void.class ? 1 : 0))
                .min()
                .orElse(0);
    }

    static Object of(Realm realm, Class<?> type, Scriptable code) {
        if (!fits(type, code)) {
            throw ScriptRuntime.typeError(type.getName()
                    + (type.isSealed()
                            ? " is sealed"
                            : " needs an object with the methods " + Members.abstractMethods(type)));
        }
        // The proxy's class stays with the interface's loader, and refers to neither the script nor the engine.
        return Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new ScriptProxy(realm.ownerOf(code), code));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] nullableArgs)
            throws Throwable {
        @Nullable Object[] args = nullableArgs == null ? ScriptRuntime.emptyArgs : nullableArgs;
        if (method.getDeclaringClass() == Object.class) {
            return invokeObjectMethod(method, args);
        }
        try {
            Object result = method.isDefault() && code instanceof Function
                    ? Scriptable.NOT_FOUND
                    : realm.run(cx -> call(cx, method, args));
            return Scriptable.NOT_FOUND.equals(result) ? InvocationHandler.invokeDefault(proxy, method, args) : result;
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
                        && other.code == code;
            case "hashCode" -> System.identityHashCode(code);
            default -> "a function of the script " + realm.mod().name();
        };
    }

    private @Nullable Object call(Context cx, Method method, @Nullable Object[] args) {
        Function function = code instanceof Function itself ? itself : ownMethod(code, method.getName());
        if (function == null) {
            if (method.isDefault()) {
                return Scriptable.NOT_FOUND;
            }
            throw ScriptRuntime.typeError("The script's object no longer has the method " + method.getName());
        }
        Scriptable self = code instanceof Function ? realm.scope() : code;
        Object result = function.call(cx, realm.scope(), self, Values.toScriptArguments(realm, args));
        Class<?> type = method.getReturnType();
        if (type == void.class) {
            return null;
        }
        return type == boolean.class ? (Object) Context.toBoolean(result) : Values.toJava(realm, result, type);
    }

    private static @Nullable Function ownMethod(Scriptable object, String name) {
        return ScriptableObject.getProperty(object, name) instanceof Function function ? function : null;
    }
}
