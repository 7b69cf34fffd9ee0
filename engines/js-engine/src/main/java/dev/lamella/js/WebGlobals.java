package dev.lamella.js;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** Loads the modules of core-js that give a script {@code URL} and the like. Packages count on these, and some fail silently without. */
final class WebGlobals {
    /** As in the pom. */
    private static final String FOLDER = "META-INF/resources/webjars/core-js/3.49.0/";

    private final Realm realm;
    private final Map<URI, Value> modules = new HashMap<>();

    WebGlobals(Realm realm) {
        this.realm = realm;
    }

    /** The exports of a module, by its path in core-js. */
    Value require(URI path) {
        Value module = modules.get(path);
        if (module == null) {
            module = realm.helper("object");
            module.putMember("exports", realm.helper("object"));
            modules.put(path, module);
            Source source = Source.newBuilder(
                            "js",
                            SourceFile.COMMON_JS_START + ScriptEngine.resource(FOLDER + path + ".js") + "\n})",
                            "core-js/" + path)
                    .internal(true)
                    .buildLiteral();
            realm.context()
                    .eval(source)
                    .execute(
                            module.getMember("exports"),
                            Realm.builtin(id -> require(path.resolve(id[0].asString()))),
                            module);
        }
        return module.getMember("exports");
    }
}
