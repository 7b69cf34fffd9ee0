package dev.lamella.js;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModRefusal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;

/** One script mod's globals, and the one way to run code in them. */
final class Realm {
    private final ModContext mod;
    private final EngineLock lock;
    private final Duration timeout;
    private final TopLevel scope = new TopLevel();

    /** What runs under the engine's lock. */
    interface Work {
        @Nullable
        Object run(Context cx);
    }

    /** The code of a function that the engine gives to scripts. */
    interface Builtin {
        @Nullable
        Object call(Context cx, Object[] args);
    }

    Realm(ModContext mod, EngineLock lock) {
        this.mod = mod;
        this.lock = lock;
        this.timeout = mod.runtime().callbackTimeout();
        scope.associateValue(Realm.class, this);
    }

    ModContext mod() {
        return mod;
    }

    Duration timeout() {
        return timeout;
    }

    TopLevel scope() {
        return scope;
    }

    /**
     * Runs script code on this thread, under the engine's lock and a deadline, and then the promise jobs that it made.
     *
     * @throws ModRefusal if the script threw one
     * @throws ScriptError if it failed in any other way
     */
    @Nullable
    Object run(Work work) {
        try {
            return Activation.run(this, lock, work);
        } catch (RhinoException | Halt | StackOverflowError e) {
            throw ScriptError.of(mod.name(), e);
        }
    }

    Function function(String name, Builtin code) {
        return new LambdaFunction(scope, name, 0, (cx, callScope, self, args) -> code.call(cx, args), false);
    }

    void define(String name, @Nullable Object value) {
        scope.defineProperty(name, value, ScriptableObject.DONTENUM);
    }

    /** The realm that made a value, or this one if the value does not tell. */
    Realm ownerOf(@Nullable Object value) {
        return value instanceof Scriptable object
                        && ScriptableObject.getTopScopeValue(object, Realm.class) instanceof Realm owner
                ? owner
                : this;
    }

    void logRejection(@Nullable Object reason) {
        mod.logger().error("A promise was rejected and nothing caught it: {}", ScriptConsole.describe(reason));
    }
}
