package dev.lamella.js;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;

/** A Java class in a script: its static members, its nested classes, {@code new} and {@code instanceof}. */
final class JavaType extends JavaValue implements Function {
    private static final long serialVersionUID = 1;

    private final Class<?> type;

    private JavaType(Realm realm, Class<?> type) {
        super(realm, type, null, getObjectPrototype(realm.scope()));
        this.type = type;
    }

    /** {@code Java.type}: the mod's class loader finds exactly what the mod may read. */
    static JavaType named(Realm realm, String name) {
        Class<?> type;
        try {
            type = Class.forName(name, false, realm.mod().classLoader());
        } catch (ClassNotFoundException e) {
            throw ScriptRuntime.typeError(realm.mod().name() + " cannot see a class " + name
                    + ". Check the name (a nested class is Outer$Inner), and that it is in the mod's lib/ or exported by"
                    + " a mod among its dependencies.");
        } catch (LinkageError | IllegalStateException e) {
            throw ScriptError.toScript(e);
        }
        if (!Members.isAccessible(type)) {
            throw ScriptRuntime.typeError(name + " is not public, or its module does not export it");
        }
        return new JavaType(realm, type);
    }

    @Override
    public Object unwrap() {
        return type;
    }

    @Override
    public String getClassName() {
        return "JavaType";
    }

    @Override
    Object property(String name) {
        if (name.equals("class")) {
            return new JavaObject(realm, type);
        }
        for (Class<?> nested : type.getClasses()) {
            if (nested.getSimpleName().equals(name) && Members.isAccessible(nested)) {
                return new JavaType(realm, nested);
            }
        }
        return NOT_FOUND;
    }

    @Override
    boolean setProperty(String name, @Nullable Object value) {
        return false;
    }

    @Override
    public boolean hasInstance(Scriptable value) {
        return value instanceof JavaObject object && type.isInstance(object.unwrap());
    }

    @Override
    public Object call(Context cx, Scriptable scope, Scriptable self, Object[] args) {
        throw ScriptRuntime.typeError(type.getName() + " is a class; use it with new");
    }

    @Override
    public Scriptable construct(Context cx, Scriptable scope, Object[] args) {
        if (type.isInterface() && args.length == 1 && args[0] instanceof Scriptable code) {
            return new JavaObject(realm, ScriptProxy.of(realm, type, code));
        }
        if (Modifier.isAbstract(type.getModifiers()) || type.getConstructors().length == 0) {
            throw ScriptRuntime.typeError(type.getName()
                    + (type.isInterface()
                            ? " is an interface; give new one function, or one object with its methods"
                            : " is abstract or has no public constructor, and a script cannot extend a class"));
        }
        return (Scriptable) Objects.requireNonNull(
                JavaCall.choose(realm, List.of(type.getConstructors()), args).invoke(null));
    }
}
