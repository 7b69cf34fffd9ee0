package dev.lamella.js;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** One script's {@code import} and {@code require}. Each reaches ES modules, CommonJS, JSON and other scripts, and runs a file once. */
final class Modules {
    static final String ES_MODULE = "application/javascript+module";

    /** Begins a specifier that only the engine uses, for a file by its name. */
    private static final String BY_NAME = "lamella:";

    private static final String FAILURE = "\0failure";

    private final ScriptEngine engine;
    private final Realm realm;
    private final SourceFile entry;
    private final ModuleResolver resolver;
    private final Map<SourceFile, Value> commonJs = new HashMap<>();
    private final Map<SourceFile, Optional<Value>> compiled = new HashMap<>();

    Modules(ScriptEngine engine, Realm realm, SourceFile entry) {
        this.engine = engine;
        this.realm = realm;
        this.entry = entry;
        this.resolver = new ModuleResolver(realm, entry.root());
        realm.internals().resolveImportsWith((importer, id) -> {
            GraalInternals.EsModule module = catchably(() -> imported(importer, id));
            return new GraalInternals.EsModule(module.name(), () -> catchably(module.text()));
        });
    }

    /** Compiles the entry, and returns what runs it and gives its exports. */
    Supplier<Value> compileEntry() {
        if (resolver.isDeclaredEsModule(entry)) {
            realm.context().parse(entry.asEsModule(realm));
            return () -> {
                defineGlobal("require", requireFor(entry));
                return Promises.await(realm, () -> realm.helper("importModule", BY_NAME + entry.name()));
            };
        }
        Value script = realm.context().parse(entry.asScript(realm));
        return () -> {
            // The entry is a module too, so that a file which requires it does not run it again.
            Value module = newModule(entry);
            defineGlobal("module", module);
            defineGlobal("exports", module.getMember("exports"));
            defineGlobal("require", requireFor(entry));
            script.execute();
            return module.getMember("exports");
        };
    }

    /** Graal calls its module loader directly, so nothing else turns the failure back into the script's error. */
    private <T> T catchably(Supplier<T> work) {
        try {
            return work.get();
        } catch (PolyglotException e) {
            if (e.getGuestObject() == null) {
                throw e;
            }
            defineGlobal(FAILURE, e.getGuestObject());
            throw realm.internals().throwing(FAILURE);
        }
    }

    private void defineGlobal(String name, Object value) {
        realm.helper("defineGlobal", name, value);
    }

    private GraalInternals.EsModule imported(String importer, String id) {
        Optional<Object> script = scriptNamed(id);
        if (script.isPresent()) {
            return new GraalInternals.EsModule(
                    BY_NAME + id,
                    () -> realm.helper("moduleOf", script.get(), true).asString());
        }
        SourceFile file = id.startsWith(BY_NAME)
                ? named(id.substring(BY_NAME.length()))
                : resolver.resolve(named(importer), id, "import");
        // Only a run tells which names a CommonJS module has, so it runs before the ES modules that are imported with
        // it.
        return new GraalInternals.EsModule(
                file.name(),
                () -> isEsModule(file)
                        ? file.code(realm)
                        : realm.helper("moduleOf", exportsOf(file), false).asString());
    }

    /** Code that {@code eval} has made has no file, and counts as the entry's. */
    private SourceFile named(String name) {
        Path path = entry.root().resolve(name.replaceAll("[<>:]", "")).normalize();
        return path.startsWith(entry.root()) && Files.isRegularFile(path) ? new SourceFile(entry.root(), path) : entry;
    }

    private Value requireFor(SourceFile from) {
        return realm.helper("requireWith", Realm.builtin(args -> {
            String id = args[0].asString();
            return scriptNamed(id).orElseGet(() -> required(resolver.resolve(from, id, "require")));
        }));
    }

    private Value required(SourceFile file) {
        if (!isEsModule(file)) {
            return exportsOf(file);
        }
        String code = "import * as all from "
                + realm.helper("quote", BY_NAME + file.name()).asString() + "; export {all};";
        Value result = realm.context()
                .eval(Source.newBuilder("js", code, "require")
                        .mimeType(ES_MODULE)
                        .internal(true)
                        .cached(false)
                        .buildLiteral());
        if (Promises.isPromise(realm, result)) {
            throw realm.error("Error", "Cannot require " + file.name() + ", which awaits at its top level. Import it.");
        }
        return result.getMember("all");
    }

    /** The exports of a script among this one's dependencies. */
    private Optional<Object> scriptNamed(String id) {
        return realm.mod()
                .mods()
                .find(id)
                .filter(other -> realm.mod().layer().parents().contains(other.layer()))
                .flatMap(engine::exportsOf)
                .map(exports -> exports.apply(realm));
    }

    /** As in Node, a file that says nothing of its kind is an ES module if it cannot be CommonJS. */
    private boolean isEsModule(SourceFile file) {
        return resolver.isDeclaredEsModule(file)
                || (!file.endsWith(".json")
                        && !commonJs.containsKey(file)
                        && asFunction(file).isEmpty());
    }

    private Optional<Value> asFunction(SourceFile file) {
        return compiled.computeIfAbsent(file, unused -> {
            try {
                return Optional.of(realm.context().eval(file.asCommonJs(realm)));
            } catch (PolyglotException e) {
                if (e.isSyntaxError()
                        && !file.endsWith(".cjs")
                        && String.valueOf(e.getMessage())
                                .lines()
                                .limit(1)
                                .anyMatch(line -> line.matches(".*\\b(import|export|await)\\b.*"))) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private Value exportsOf(SourceFile file) {
        Value module = commonJs.get(file);
        if (module == null) {
            // Known before it runs, so that a cycle gets the exports so far.
            module = newModule(file);
            try {
                if (file.endsWith(".json")) {
                    module.putMember("exports", file.parseJson(realm));
                } else {
                    Value exports = module.getMember("exports");
                    realm.helper("call", asFunction(file).orElseThrow(), exports, exports, requireFor(file), module);
                }
            } catch (RuntimeException | Error e) {
                commonJs.remove(file);
                throw e;
            }
        }
        return module.getMember("exports");
    }

    private Value newModule(SourceFile file) {
        Value module = realm.helper("object");
        module.putMember("exports", realm.helper("object"));
        commonJs.put(file, module);
        return module;
    }
}
