package dev.lamella.js;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModType;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;

/** Compiles a script mod's entry, and gives the runtime the callbacks that run it. */
@ModType("js")
public final class JsManager implements ModManager {
    private final EngineLock lock = new EngineLock();

    /** Starts Rhino, which looks for its own parts, once, through the context class loader. */
    public JsManager() {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(JsManager.class.getClassLoader());
        try (Context cx = new RhinoContext().begin()) {
            cx.initSafeStandardObjects();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    public ModEntry load(ModContext mod) {
        String entry = mod.manifest()
                .entry()
                .orElseThrow(() -> new ModRefusal(
                        "The manifest of " + mod.name() + " names no script. Add \"entry\": \"main.js\"."));
        var file = new SourceFile(mod.codeDir(), mod.codeDir().resolve(entry).normalize());
        try (Context cx = new RhinoContext().begin()) {
            return new ScriptEntry(new Realm(mod, lock), file, file.compileScript(cx));
        } catch (RhinoException e) {
            throw ScriptError.of(mod.name(), e);
        }
    }
}
