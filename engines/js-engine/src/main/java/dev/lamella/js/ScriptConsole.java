package dev.lamella.js;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeConsole;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.NativeSymbol;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.slf4j.Logger;

/** The global {@code console}, which writes to the mod's logger. */
final class ScriptConsole {
    private ScriptConsole() {}

    static void define(Realm realm) {
        Logger logger = realm.mod().logger();
        NativeConsole.init(realm.scope(), false, (cx, scope, level, args, stack) -> {
            Object[] shown = Arrays.stream(args)
                    .map(arg -> arg instanceof JavaValue
                                    || arg instanceof NativeSymbol
                                    || isError(arg)
                                    || arg instanceof CharSequence
                            ? describe(arg)
                            : arg)
                    .toArray();
            logger.atLevel(org.slf4j.event.Level.valueOf(level.name()))
                    .log("{}", NativeConsole.format(cx, scope, shown));
        });
    }

    /** A value as text; an error with its script frames. */
    static String describe(@Nullable Object value) {
        if (value instanceof Scriptable error && isError(error)) {
            return (Context.toString(error) + "\n" + Context.toString(ScriptableObject.getProperty(error, "stack")))
                    .stripTrailing();
        }
        if (value instanceof NativeObject object) {
            Context cx = Context.getCurrentContext();
            return NativeConsole.format(cx, object.getParentScope(), new Object[] {object});
        }
        return value instanceof NativeSymbol ? value.toString() : Context.toString(value);
    }

    private static boolean isError(@Nullable Object value) {
        return value instanceof Scriptable object && object.getClassName().equals("Error");
    }
}
