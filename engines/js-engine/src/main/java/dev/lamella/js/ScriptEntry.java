package dev.lamella.js;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** Runs a script's top level at load, and its functions as the mod's callbacks. */
final class ScriptEntry implements ModEntry {
    private static final List<String> CALLBACKS =
            List.of("onLoad", "onEnable", "onReady", "onDisable", "onUnload", "checkDisable", "checkUnload");

    private final Realm realm;
    private final SourceFile file;
    private final Script script;
    private final Timers timers;

    /** Looked up once, so that a callback which a script does not define never waits for the lock. */
    private final Map<String, Function> callbacks = new ConcurrentHashMap<>();

    ScriptEntry(Realm realm, SourceFile file, Script script) {
        this.realm = realm;
        this.file = file;
        this.script = script;
        this.timers = new Timers(realm);
    }

    @Override
    public void onLoad(ModContext mod) {
        // A reload needs the lock for other scripts' callbacks. A manager has no context, so each script registers
        // this.
        mod.mods().whileWaiting(Activation::suspendCurrent);
        realm.run(cx -> {
            defineGlobals(cx);
            script.exec(cx, realm.scope(), realm.scope());
            for (String name : CALLBACKS) {
                Object value = ScriptableObject.getProperty(realm.scope(), name);
                if (value instanceof Function function) {
                    callbacks.put(name, function);
                } else if (!Scriptable.NOT_FOUND.equals(value) && !Undefined.isUndefined(value)) {
                    throw ScriptRuntime.typeError(name + " in " + file.name() + " must be a function");
                }
            }
            return null;
        });
        call("onLoad");
    }

    private void defineGlobals(Context cx) {
        // The safe set has no Packages, java or JavaAdapter, which would find the engine's classes and not the mod's.
        cx.initSafeStandardObjects(realm.scope());
        Scriptable java = cx.newObject(realm.scope());
        java.put(
                "type",
                java,
                realm.function("type", (context, args) -> JavaType.named(realm, ScriptRuntime.toString(args, 0))));
        realm.define("Java", java);
        realm.define("mod", Values.toScript(realm, realm.mod()));
        ScriptConsole.define(realm);
        new Modules(realm).define(cx, file);
        timers.define();
    }

    @Override
    public void onEnable(ModContext mod) {
        mod.own(timers.whileEnabled());
        call("onEnable");
    }

    @Override
    public void onReady(ModContext mod) {
        call("onReady");
    }

    @Override
    public void onDisable(ModContext mod) {
        call("onDisable");
    }

    @Override
    public void onUnload(ModContext mod) {
        call("onUnload");
    }

    @Override
    public void checkDisable(ModContext mod) {
        call("checkDisable");
    }

    @Override
    public void checkUnload(ModContext mod) {
        call("checkUnload");
    }

    private void call(String name) {
        Function callback = callbacks.get(name);
        if (callback != null) {
            realm.run(cx -> callback.call(
                    cx, realm.scope(), realm.scope(), Values.toScriptArguments(realm, new Object[] {realm.mod()})));
        }
    }
}
