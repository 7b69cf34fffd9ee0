package dev.lamella.js;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** CommonJS's {@code require}, over the files that a mod had when it loaded. */
final class Modules {
    private static final List<String> ENDINGS = List.of("", ".js", ".json", "/index.js");

    private final Realm realm;
    private final Map<SourceFile, Scriptable> loaded = new HashMap<>();

    Modules(Realm realm) {
        this.realm = realm;
    }

    /** Makes the entry a module too, so that a file which requires it does not run it again. */
    void define(Context cx, SourceFile entry) {
        Scriptable module = newModule(cx, entry);
        realm.define("module", module);
        realm.define("exports", exportsOf(module));
        realm.define("require", requireFor(entry));
    }

    private Function requireFor(SourceFile from) {
        return realm.function("require", (cx, args) -> {
            SourceFile file = resolve(from, ScriptRuntime.toString(args, 0));
            Scriptable known = loaded.get(file);
            return exportsOf(known != null ? known : load(cx, file));
        });
    }

    private Scriptable load(Context cx, SourceFile file) {
        // Known before it runs, so that a cycle gets the exports so far.
        Scriptable module = newModule(cx, file);
        try {
            if (file.isJson()) {
                module.put("exports", module, file.parseJson(cx, realm.scope()));
            } else {
                Scriptable exports = (Scriptable) exportsOf(module);
                file.compileModule(cx, realm.scope())
                        .call(cx, realm.scope(), exports, new Object[] {exports, requireFor(file), module});
            }
            return module;
        } catch (RuntimeException | Error e) {
            loaded.remove(file);
            throw e;
        }
    }

    private Scriptable newModule(Context cx, SourceFile file) {
        Scriptable module = cx.newObject(realm.scope());
        module.put("exports", module, cx.newObject(realm.scope()));
        loaded.put(file, module);
        return module;
    }

    private static Object exportsOf(Scriptable module) {
        return ScriptableObject.getProperty(module, "exports");
    }

    private static SourceFile resolve(SourceFile from, String id) {
        if (!id.matches("(?s)\\.\\.?(/.*)?")) {
            throw cannotRequire(id, "a path starts with ./ or ../, and there are no packages or Node modules");
        }
        for (String ending : ENDINGS) {
            Path path;
            try {
                path = from.path().resolveSibling(id + ending).normalize();
            } catch (InvalidPathException e) {
                throw cannotRequire(id, e.getReason());
            }
            if (!path.startsWith(from.root())) {
                throw cannotRequire(id, "it is outside the mod's folder");
            }
            if (Files.isRegularFile(path)) {
                return new SourceFile(from.root(), path);
            }
        }
        throw cannotRequire(id, "the mod had no such file when it loaded, outside config/ and data/");
    }

    private static RuntimeException cannotRequire(String id, String reason) {
        return ScriptRuntime.constructError("Error", "Cannot require \"" + id + "\": " + reason);
    }
}
