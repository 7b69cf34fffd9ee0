package dev.lamella.js;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A Java class in a script: its static members, its nested classes, {@code new} and {@code instanceof}. */
final class JavaType extends JavaMembers {
    private final Class<?> type;

    JavaType(Realm realm, Class<?> type) {
        super(realm, type, null);
        this.type = type;
    }

    /** {@code Java.type}: the mod's class loader finds exactly what the mod may read. */
    static Value named(Realm realm, String name) {
        Class<?> type;
        try {
            type = Class.forName(name, false, realm.mod().classLoader());
        } catch (ClassNotFoundException e) {
            throw realm.typeError(realm.mod().name() + " cannot see a class " + name
                    + ". Check the name (a nested class is Outer$Inner), and that it is in the mod's lib/ or exported by"
                    + " a mod among its dependencies.");
        } catch (LinkageError | IllegalStateException e) {
            throw ScriptError.toScript(realm, e);
        }
        if (!Members.isAccessible(type)) {
            throw realm.typeError(name + " is not public, or its module does not export it");
        }
        return realm.values().type(type);
    }

    /** Only a script's own function can answer {@code instanceof}. */
    Value asFunction() {
        return realm.helper(
                "type",
                type.getName(),
                this,
                Realm.builtin(this::construct),
                Realm.builtin(args -> type.isInstance(JavaObject.unwrap(args[0]))));
    }

    @Override
    @Nullable
    Supplier<@Nullable Object> property(String name) {
        if (name.equals("class")) {
            return () -> realm.values().wrap(type);
        }
        for (Class<?> nested : type.getClasses()) {
            if (nested.getSimpleName().equals(name) && Members.isAccessible(nested)) {
                return () -> realm.values().type(nested);
            }
        }
        return null;
    }

    private @Nullable Object construct(Value[] args) {
        if (type.isInterface() && args.length == 1 && args[0].hasMembers()) {
            return realm.values().wrap(ScriptProxy.of(realm, type, args[0]));
        }
        if (Modifier.isAbstract(type.getModifiers()) || type.getConstructors().length == 0) {
            throw realm.typeError(type.getName()
                    + (type.isInterface()
                            ? " is an interface; give new one function, or one object with its methods"
                            : " is abstract or has no public constructor, and a script cannot extend a class"));
        }
        return JavaCall.choose(realm, List.of(type.getConstructors()), args).invoke(null);
    }
}
