package dev.lamella.core.facility.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills {@code ${env:NAME}} and {@code ${file:PATH}} into a setting's text, and remembers what each stood for. */
final class Placeholders {
    private static final Pattern SPECIAL = Pattern.compile("(?i)\\$\\$\\{|\\$\\{(env|file):([^}]*)(})?");

    private final Path folder;
    private final Map<String, String> values;

    /** A path is relative to {@code folder}. A placeholder that is {@code known} is not looked up again. */
    Placeholders(Path folder, Map<String, String> known) {
        this.folder = folder;
        this.values = new HashMap<>(known);
    }

    Map<String, String> values() {
        return values;
    }

    /** Whether the JSON contains a placeholder anywhere. */
    static boolean areIn(@Nullable Object json) {
        if (json instanceof String text) {
            return text.contains("${") && SPECIAL.matcher(text).results().anyMatch(match -> match.group(1) != null);
        }
        Collection<?> inside =
                json instanceof Map<?, ?> object ? object.values() : json instanceof List<?> list ? list : List.of();
        return inside.stream().anyMatch(Placeholders::areIn);
    }

    /** Whether the JSON is one placeholder and nothing else, and so gives no secret away. */
    static boolean isOne(@Nullable Object json) {
        return json instanceof String text
                && areIn(text)
                && SPECIAL.matcher(text).matches()
                && text.endsWith("}");
    }

    /** How a file must spell a text that is to stay as it is. */
    static String escape(String text) {
        return text.replaceAll("(?i)(?<=\\$)\\$\\{|\\$\\{(?=env:|file:)", Matcher.quoteReplacement("$${"));
    }

    /**
     * The text with its values. Each of those that is secret, by its setting or by its own name, is added to {@code secrets}.
     *
     * @throws BadInput with a sentence that lacks its subject, the setting
     */
    String fill(String text, boolean secret, SecretValues secrets) throws BadInput {
        var filled = new StringBuilder();
        Matcher match = SPECIAL.matcher(text);
        while (match.find()) {
            String value = match.group(1) == null ? "${" : value(match);
            if (match.group(1) != null && (secret || Secrets.isSecretName(match.group(2)))) {
                secrets.addAll(List.of(value));
            }
            match.appendReplacement(filled, Matcher.quoteReplacement(value));
        }
        return match.appendTail(filled).toString();
    }

    private String value(Matcher placeholder) throws BadInput {
        if (placeholder.group(3) == null) {
            throw new BadInput("has a placeholder with no closing }. For plain text, write $${.");
        }
        String value = values.get(placeholder.group());
        if (value == null) {
            String name = placeholder.group(2).strip();
            value = placeholder.group(1).equalsIgnoreCase("env") ? variable(name) : file(name);
            values.put(placeholder.group(), value);
        }
        return value;
    }

    private static String variable(String name) throws BadInput {
        String value = name.contains("\0") ? null : System.getenv(name);
        if (value == null) {
            throw new BadInput("needs the environment variable " + Text.quote(name) + ", which is not set.");
        }
        return value;
    }

    private String file(String name) throws BadInput {
        try {
            Path file = folder.resolve(name);
            String needs = "needs the file " + file + ", which ";
            try {
                byte[] bytes = Json.bytes(file);
                if (bytes.length > Json.MAX_BYTES) {
                    throw new BadInput(needs + "is larger than the limit of 1 MiB.");
                }
                // An editor adds these two, and a password has neither.
                return UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(bytes))
                        .toString()
                        .replaceAll("\\A\ufeff|[\\r\\n]++\\z", "");
            } catch (CharacterCodingException e) {
                throw new BadInput(needs + "is not UTF-8 text.");
            } catch (IOException e) {
                throw new BadInput(
                        needs + BadInput.unreadable("", e).getMessage().strip());
            }
        } catch (InvalidPathException e) {
            throw new BadInput("names the file " + Text.quote(name) + ", which cannot be a path here.");
        }
    }
}
