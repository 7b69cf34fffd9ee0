package dev.lamella.core.support.json;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object whose keys are known in advance and match in any letter case. Each error names the file and the key. */
public final class Fields {
    private static final String IGNORED = ", and is ignored";

    private final Map<String, Object> values = new HashMap<>();
    private final String file;
    private final String path;

    /**
     * Sorts an object's keys out, with a warning for each unknown one.
     *
     * @param path what leads to this object in the file, such as {@code limits.}; empty at the top
     */
    public Fields(Map<String, Object> object, List<String> known, String file, String path, List<String> warnings)
            throws BadInput {
        this.file = file;
        this.path = path;
        for (Map.Entry<String, Object> entry : object.entrySet()) {
            String key = match(entry.getKey(), known);
            if (key != null && values.put(key, entry.getValue()) != null) {
                throw wrong(key, "stands twice, in different letter case. Keep one.");
            }
            if (key == null && !entry.getKey().equals("$schema")) {
                warnings.add(file + ": the key " + Text.quote(path + entry.getKey()) + " is unknown" + IGNORED + "."
                        + Spelling.didYouMean(entry.getKey(), known));
            }
        }
    }

    /** The warning of an unknown key, for a reader that refuses the file. */
    public static String asError(String warning) {
        return warning.replace(IGNORED, "");
    }

    /** The known key that is meant, or {@code null}. */
    public static @Nullable String match(String key, List<String> known) {
        if (known.contains(key)) {
            return key;
        }
        for (String candidate : known) {
            if (candidate.equalsIgnoreCase(key)) {
                return candidate;
            }
        }
        return null;
    }

    public @Nullable Object get(String key) {
        return values.get(key);
    }

    public @Nullable String text(String key) throws BadInput {
        Object value = values.get(key);
        return value == null ? null : asText(key, value);
    }

    /** A number counts as text, as it was written: people leave the quotes off a version. */
    public String asText(String key, Object value) throws BadInput {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Json.Numeral number) {
            return number.text();
        }
        throw expected(key, "text in quotes", value);
    }

    public boolean flag(String key) throws BadInput {
        Object value = values.getOrDefault(key, false);
        if (value instanceof Boolean flag) {
            return flag;
        }
        throw expected(key, "true or false, without quotes", value);
    }

    public List<?> list(String key) throws BadInput {
        Object value = values.getOrDefault(key, List.of());
        if (value instanceof List<?> list) {
            return list;
        }
        throw expected(key, "a list, in [ ]", value);
    }

    /** A list of texts, or one text alone. */
    public List<String> textOrList(String key) throws BadInput {
        Object value = get(key);
        List<String> texts = new ArrayList<>();
        for (Object item : value instanceof List<?> list ? list : value == null ? List.of() : List.of(value)) {
            texts.add(asText(key, item));
        }
        return texts;
    }

    public Map<String, String> texts(String key) throws BadInput {
        Object value = values.getOrDefault(key, Map.of());
        Map<String, Object> object = Json.asObject(value);
        if (object == null) {
            throw expected(key, "an object, in { }", value);
        }
        Map<String, String> texts = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : object.entrySet()) {
            texts.put(entry.getKey(), asText(key + "." + entry.getKey(), entry.getValue()));
        }
        return texts;
    }

    /** One of some words, in any letter case; each stands for the constant in its place. */
    public <E> E choice(String key, List<String> words, E[] constants, E absent) throws BadInput {
        String text = text(key);
        if (text == null) {
            return absent;
        }
        String word = match(text.strip(), words);
        if (word == null) {
            throw expected(key, "one of " + String.join(", ", words), text);
        }
        return constants[words.indexOf(word)];
    }

    public BadInput expected(String key, String expected, Object found) {
        return wrong(key, "must be " + expected + ", but is " + Json.show(found) + ".");
    }

    public BadInput wrong(String key, String complaint) {
        return new BadInput(file + ": " + Text.quote(path + key) + " " + complaint);
    }
}
