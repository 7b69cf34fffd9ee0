package dev.lamella.js;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Runs a script's top level at load, and its functions as the mod's callbacks. */
final class ScriptEntry implements ModEntry, ModManager.PlaceFinder {
    private static final List<String> CALLBACKS = List.of(
            "onLoad", "onEnable", "onReady", "onDisable", "onUnload", "checkDisable", "checkUnload", "checkHealth");

    private static final Pattern LIKE_A_CALLBACK = Pattern.compile("(?i)\\bon(load|enable|ready)e?d?\\s*[(=:]");

    private final ScriptEngine engine;
    private final Realm realm;
    private final SourceFile file;
    private final Supplier<Value> topLevel;

    /** Looked up once, so that a callback which a script does not define never waits for the lock. */
    private final Map<String, Value> callbacks = new ConcurrentHashMap<>();

    /** Compiles the entry. */
    ScriptEntry(ScriptEngine engine, Realm realm, SourceFile file) {
        this.engine = engine;
        this.realm = realm;
        this.file = file;
        this.topLevel = realm.run(() -> new Modules(engine, realm, file).compileEntry());
    }

    @Override
    public void onLoad(ModContext mod) {
        // A reload may need this script's lock for a callback. A manager has no context, so each script registers this.
        mod.mods().whileWaiting(Turn::pauseForReload);
        var webGlobals = new WebGlobals(realm);
        Function<Realm, @Nullable Object> exports = realm.run(() -> {
            realm.helper(
                    "start",
                    realm.values().toScript(mod),
                    Realm.builtin(args -> JavaType.named(realm, args[0].asString())),
                    Realm.builtin(realm.timers()::start),
                    Realm.builtin(realm.timers()::clear),
                    Realm.builtin(path -> webGlobals.require(URI.create(path[0].asString()))));
            Value exported = topLevel.get();
            CALLBACKS.forEach(name -> findCallback(name, exported));
            return ScriptValue.pack(realm, exported);
        });
        mod.own(engine.export(mod, exports));
        if (callbacks.isEmpty()
                && realm.run(() -> LIKE_A_CALLBACK.matcher(file.code(realm)).find())) {
            mod.logger()
                    .warn(
                            "{} has no callback, though it seems meant to. Check the name, such as onEnable, and that a module exports the function",
                            file.name());
        }
        call("onLoad");
    }

    @Override
    public Optional<String> placeOf(Thread thread) {
        return realm.lock().placeOf(thread);
    }

    private void findCallback(String name, Value exports) {
        Value callback = realm.helper(
                "callback",
                name,
                file.name(),
                exports,
                realm.context().getBindings("js").getMember(name));
        if (callback.canExecute()) {
            callbacks.put(name, callback);
        }
    }

    @Override
    public void onEnable(ModContext mod) {
        mod.own(realm.timers().whileEnabled());
        call("onEnable");
    }

    @Override
    public void onReady(ModContext mod) {
        call("onReady");
    }

    @Override
    public void onDisable(ModContext mod) {
        try {
            call("onDisable");
        } finally {
            realm.api().keptData().save();
        }
    }

    @Override
    public void onUnload(ModContext mod) {
        call("onUnload");
    }

    @Override
    public void checkDisable(ModContext mod) {
        call("checkDisable");
    }

    /** A reload asks this first, and so finds what cannot be kept while nothing has stopped. */
    @Override
    public void checkUnload(ModContext mod) {
        call("checkUnload");
        realm.api().keptData().save();
    }

    @Override
    public void checkHealth(ModContext mod) {
        call("checkHealth");
    }

    private void call(String name) {
        Value callback = callbacks.get(name);
        if (callback != null) {
            realm.run(() ->
                    Promises.await(realm, () -> callback.execute(realm.values().toScript(realm.mod()))));
        }
    }
}
