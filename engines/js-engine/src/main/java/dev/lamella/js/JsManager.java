package dev.lamella.js;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Compiles a script mod's entry, and gives the runtime the callbacks that run it. */
@ModType("js")
public final class JsManager implements ModManager {
    private @Nullable ScriptEngine engine;

    /** Starts nothing, so that a home without scripts pays nothing. */
    public JsManager() {}

    private synchronized ScriptEngine engine() {
        engine = engine != null ? engine : new ScriptEngine();
        return engine;
    }

    @Override
    public ModEntry load(ModContext mod) throws IOException {
        String entry = mod.manifest()
                .entry()
                .orElseThrow(() -> new ModRefusal(
                        "The manifest of " + mod.name() + " names no script. Add \"entry\": \"main.js\"."));
        Path root = mod.codeDir().toRealPath();
        var file = new SourceFile(
                root,
                Files.exists(root.resolve(entry))
                        ? root.resolve(entry).toRealPath()
                        : root.resolve(entry).normalize());
        return new ScriptEntry(engine(), mod.own(engine().newRealm(mod)), file);
    }
}
