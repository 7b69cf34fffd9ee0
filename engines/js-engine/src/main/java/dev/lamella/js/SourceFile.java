package dev.lamella.js;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/**
 * A script or a JSON file of a mod.
 *
 * @param root the mod's folder as it was loaded
 * @param path the file in it
 */
record SourceFile(Path root, Path path) {
    /** Stands on a CommonJS module's first line, so that its lines keep their numbers. */
    static final String COMMON_JS_START = "(function (exports, require, module) {";

    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|//[^\r\n]*+|/\\*.*?\\*/", Pattern.DOTALL);

    /** The name that errors give. */
    String name() {
        return root.relativize(path).toString().replace('\\', '/');
    }

    boolean endsWith(String ending) {
        return name().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    Source asScript(Realm realm) {
        return source(code(realm)).buildLiteral();
    }

    Source asEsModule(Realm realm) {
        return source(code(realm)).mimeType(Modules.ES_MODULE).buildLiteral();
    }

    /** The file as a function of {@code exports}, {@code require} and {@code module}. */
    Source asCommonJs(Realm realm) {
        return source(COMMON_JS_START + code(realm) + "\n})").buildLiteral();
    }

    /** The engine would keep a cached source after its script has gone. */
    private Source.Builder source(String code) {
        return Source.newBuilder("js", code, name()).cached(false);
    }

    Value parseJson(Realm realm) {
        return realm.helper("parseJson", STRING_OR_COMMENT.matcher(text(realm)).replaceAll("$1 "), name());
    }

    String code(Realm realm) {
        return text(realm).replaceFirst("^#!", "//");
    }

    private String text(Realm realm) {
        try {
            return Files.readString(path).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw realm.error("Error", name() + " is not UTF-8. Save it as UTF-8.");
        } catch (IOException e) {
            throw realm.error("Error", name() + " cannot be read: " + e);
        }
    }
}
