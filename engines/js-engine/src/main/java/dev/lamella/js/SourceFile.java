package dev.lamella.js;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EcmaError;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.NativeJSON;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;

/**
 * A script or a JSON file of a mod.
 *
 * @param root the mod's folder as it was loaded
 * @param path the file in it
 */
record SourceFile(Path root, Path path) {
    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|//[^\r\n]*+|/\\*.*?\\*/", Pattern.DOTALL);

    /** The name that errors give. */
    String name() {
        return root.relativize(path).toString().replace('\\', '/');
    }

    boolean isJson() {
        return name().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    Script compileScript(Context cx) {
        return cx.compileString(BlockScopes.repair(cx, code(), name()), name(), 1, null);
    }

    /** Compiles the file as the body of a function of {@code exports}, {@code require} and {@code module}. */
    Function compileModule(Context cx, Scriptable scope) {
        String function = "function module(exports, require, module) {" + code() + "\n}";
        return cx.compileFunction(scope, BlockScopes.repair(cx, function, name()), name(), 1, null);
    }

    Object parseJson(Context cx, Scriptable scope) {
        String json = STRING_OR_COMMENT.matcher(text()).replaceAll("$1 ");
        try {
            return NativeJSON.parse(cx, scope, json, (context, callScope, holder, keyAndValue) -> keyAndValue[1]);
        } catch (EcmaError e) {
            throw ScriptRuntime.constructError("SyntaxError", name() + " is not JSON: " + e.getErrorMessage());
        }
    }

    private String code() {
        return text().replaceFirst("^#!", "//");
    }

    private String text() {
        try {
            return Files.readString(path).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw ScriptRuntime.constructError("Error", name() + " is not UTF-8. Save it as UTF-8.");
        } catch (IOException e) {
            throw ScriptRuntime.constructError("Error", name() + " cannot be read: " + e);
        }
    }
}
