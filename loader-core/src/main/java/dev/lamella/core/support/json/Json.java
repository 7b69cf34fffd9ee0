package dev.lamella.core.support.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.FormattingStyle;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads strict JSON, with comments and a byte order mark, into maps, lists, strings, booleans and {@link Numeral}s. A
 * key whose value is {@code null} is left out. It writes the same forms.
 */
public final class Json {
    public static final int MAX_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 64;

    /** A number as it was written, so that neither {@code 1.10} nor {@code 1e999999} is changed by reading it. */
    public record Numeral(String text) {}

    private final JsonReader reader;
    private final String file;

    private Json(String text, String file) {
        this.reader = new JsonReader(new StringReader(text));
        this.reader.setStrictness(Strictness.STRICT);
        this.file = file;
    }

    /** The file's bytes, or just enough of them for {@link #object} to refuse it as too large. */
    public static byte[] bytes(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new IOException("it is not a file");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return in.readNBytes((int) Math.min(attributes.size(), MAX_BYTES + 1));
        }
    }

    /** Reads a file that holds one object. {@code file} is its name in messages. */
    public static Map<String, Object> object(Path path, String file) throws BadInput {
        try {
            return object(bytes(path), file);
        } catch (IOException e) {
            throw BadInput.unreadable(file, e);
        }
    }

    public static Map<String, Object> object(byte[] bytes, String file) throws BadInput {
        if (bytes.length > MAX_BYTES) {
            throw new BadInput(file + " is larger than the limit of 1 MiB.");
        }
        if (hasZeroedPart(bytes)) {
            throw new BadInput(file
                    + " has NUL bytes in place of its text, as after a power cut or a full disk. Put a backup in its place"
                    + (file.endsWith("config/config.json")
                            ? ", or delete it to get the defaults."
                            : ", or write it anew."));
        }
        String text;
        try {
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new BadInput(file + " is not UTF-8 text. Save it as UTF-8.");
        }
        Map<String, Object> object = asObject(value(text, file));
        if (object == null) {
            throw new BadInput(file + " must hold one JSON object, from { to }.");
        }
        return object;
    }

    /** Text in UTF-16 or UTF-32 has NUL bytes too, but never six in a row. */
    private static boolean hasZeroedPart(byte[] bytes) {
        int run = 0;
        for (int i = 0; i < bytes.length && run < 6; i++) {
            run = bytes[i] == 0 ? run + 1 : 0;
        }
        return run == 6 || (run > 0 && run == bytes.length);
    }

    /** Reads one value of any kind. */
    public static @Nullable Object value(String text, String file) throws BadInput {
        String plain = JsonComments.blankOut(text, file);
        if (plain.isBlank()) {
            throw new BadInput(file + " is empty. It must hold a JSON object, from { to }.");
        }
        return new Json(plain, file).document();
    }

    /** The value as an object, or {@code null} if it is of another kind. */
    @SuppressWarnings("unchecked") // This class makes every map that it is asked about.
    public static @Nullable Map<String, Object> asObject(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? (Map<String, Object>) map : null;
    }

    /** A value as JSON, on one line. */
    public static String write(@Nullable Object value) {
        return write(value, FormattingStyle.COMPACT.withSpaceAfterSeparators(true));
    }

    /** A value as JSON, with a line for each member. */
    public static String writeIndented(@Nullable Object value) {
        return write(value, FormattingStyle.PRETTY);
    }

    private static String write(@Nullable Object value, FormattingStyle style) {
        var text = new StringWriter();
        try (var out = new JsonWriter(text)) {
            out.setFormattingStyle(style);
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonWriter out) throws IOException {
        if (value instanceof Map<?, ?> object) {
            out.beginObject();
            for (Map.Entry<?, ?> member : object.entrySet()) {
                write(member.getValue(), out.name(member.getKey().toString()));
            }
            out.endObject();
        } else if (value instanceof List<?> items) {
            out.beginArray();
            for (Object item : items) {
                write(item, out);
            }
            out.endArray();
        } else if (value instanceof Numeral number) {
            out.jsonValue(number.text());
        } else if (value instanceof Boolean flag) {
            out.value(flag);
        } else {
            out.value((String) value);
        }
    }

    /** A value as a message shows it. */
    public static String show(@Nullable Object value) {
        if (value instanceof String text) {
            return Text.quote(text);
        }
        if (value instanceof Numeral number) {
            return Text.shortened(number.text(), 40);
        }
        if (value instanceof List) {
            return "a list";
        }
        return value instanceof Map ? "an object" : String.valueOf(value);
    }

    private @Nullable Object document() throws BadInput {
        boolean complete = false;
        try {
            Object value = read(0);
            complete = true;
            if (reader.hasNext()) {
                throw new IOException();
            }
            return value;
        } catch (EOFException e) {
            throw malformed("the text ends too early");
        } catch (IOException e) {
            throw malformed(complete ? "there is more text after the end" : explain(String.valueOf(e.getMessage())));
        }
    }

    private @Nullable Object read(int depth) throws IOException, BadInput {
        return switch (reader.peek()) {
            case BEGIN_OBJECT -> readObject(deeper(depth));
            case BEGIN_ARRAY -> readList(deeper(depth));
            case NUMBER -> new Numeral(reader.nextString());
            case BOOLEAN -> reader.nextBoolean();
            case NULL -> {
                reader.nextNull();
                yield null;
            }
            default -> reader.nextString();
        };
    }

    private int deeper(int depth) throws BadInput {
        if (depth == MAX_DEPTH) {
            throw malformed("it is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        return depth + 1;
    }

    private Map<String, Object> readObject(int depth) throws IOException, BadInput {
        Map<String, Object> object = new LinkedHashMap<>();
        Set<String> keys = new HashSet<>();
        reader.beginObject();
        while (reader.hasNext()) {
            String key = reader.nextName();
            if (!keys.add(key)) {
                // Further in, a key may be a secret, as in a map of tokens.
                throw malformed((depth == 1 ? "the key " + Text.quote(key) : "this key") + " stands twice; keep one");
            }
            Object value = read(depth);
            if (value != null) {
                object.put(key, value);
            }
        }
        reader.endObject();
        return object;
    }

    private List<Object> readList(int depth) throws IOException, BadInput {
        List<Object> list = new ArrayList<>();
        reader.beginArray();
        while (reader.hasNext()) {
            Object value = read(depth);
            if (value != null) {
                list.add(value);
            }
        }
        reader.endArray();
        return list;
    }

    /** Gson's own messages speak to programmers, of strictness settings and troubleshooting pages. */
    private static String explain(String gson) {
        if (gson.startsWith("Unterminated object") || gson.startsWith("Unterminated array")) {
            return "a comma or a closing bracket is missing";
        }
        if (gson.startsWith("Unterminated string") || gson.startsWith("Unescaped control")) {
            return "a closing \" is missing, or the text has a raw tab or line break";
        }
        if (gson.contains("escape")) {
            return "a backslash in text must be doubled, as in \"C:\\\\games\"";
        }
        if (gson.startsWith("Expected ':'")) {
            return "a colon is missing after the key";
        }
        return "this is not JSON; keys and text need plain double quotes, and a comment starts with //";
    }

    private BadInput malformed(String cause) {
        // The reader tells its position only in this form: "JsonReader at line 2 column 7 path $.name".
        String position = reader.toString();
        position = position.substring(position.indexOf("line "), position.indexOf(" path "));
        return new BadInput(file + ", " + position.replace(" column", ", column") + ": " + cause + ".");
    }
}
