package dev.lamella.runtime.console;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonWriter;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.CheckReport;
import dev.lamella.runtime.text.EscapingWriter;
import dev.lamella.runtime.text.Text;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One line of JSON for each answer and, if it {@code showsProgress}, for each line of progress before that. */
public record JsonReplies(PrintStream out, boolean showsProgress) implements Replies {
    static final String PROGRESS = "progress";

    private static final int ECHO_OF_OVERLONG_LINE = 100;

    public JsonReplies(PrintStream out) {
        this(out, false);
    }

    @Override
    public void progress(String line) {
        if (showsProgress) {
            print(Map.of(PROGRESS, line));
        }
    }

    @Override
    public void write(String command, Reply reply) {
        var fields = new LinkedHashMap<String, Object>();
        boolean overlong = command.length() > LineInput.MAX_LENGTH;
        fields.put("command", overlong ? Text.cut(command, ECHO_OF_OVERLONG_LINE) : command);
        fields.put("ok", reply.ok());
        fields.put("problems", reply.problems());
        if (reply.ok() || !reply.output().isEmpty()) {
            fields.put("output", reply.output());
        }
        fields.putAll(new TreeMap<>(reply.data()));
        print(fields);
    }

    @Override
    public void write(CheckReport report) {
        var fields = new LinkedHashMap<String, Object>();
        fields.put("order", report.order());
        fields.put("problems", report.problems());
        fields.put("warnings", report.warnings());
        print(fields);
    }

    /** Reads back what {@link #write(String, Reply)} wrote, less the data. */
    static Reply read(JsonObject fields) {
        var problems = new ArrayList<Problem>();
        for (JsonElement element : fields.getAsJsonArray("problems")) {
            JsonObject problem = element.getAsJsonObject();
            String code = problem.get("code").getAsString();
            problems.add(new Problem(
                    problem.get("mod").getAsString(),
                    Code.valueOf(code.toUpperCase(Locale.ROOT).replace('-', '_')),
                    problem.get("message").getAsString()));
        }
        return new Reply(problems, fields.has("output") ? fields.get("output").getAsString() : "", Map.of());
    }

    /** Writes an object as one line. Its members may be plain values, or parsed JSON. */
    void print(Map<String, ?> fields) {
        // JSON lets through some characters that act on a terminal. They stand only in strings, where an escape is
        // valid.
        try (var line = new EscapingWriter(out)) {
            var json = new JsonWriter(line);
            writeValue(json, fields);
            line.writeVerbatim("\n");
            line.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeValue(JsonWriter json, @Nullable Object value) throws IOException {
        if (value instanceof JsonElement parsed) {
            writeValue(json, unwrap(parsed));
        } else if (value instanceof Problem problem) {
            json.beginObject();
            json.name("mod").value(problem.mod());
            json.name("code").value(problem.code().toString());
            json.name("message").value(problem.message());
            json.endObject();
        } else if (value instanceof Map<?, ?> map) {
            json.beginObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                writeValue(json.name(member.getKey().toString()), member.getValue());
            }
            json.endObject();
        } else if (value instanceof Collection<?> elements) {
            json.beginArray();
            for (Object element : elements) {
                writeValue(json, element);
            }
            json.endArray();
        } else if (value instanceof Boolean truth) {
            json.value(truth);
        } else if (value instanceof Number number) {
            json.value(number);
        } else {
            json.value(value == null ? null : value.toString());
        }
    }

    private static @Nullable Object unwrap(JsonElement parsed) {
        if (parsed instanceof JsonObject object) {
            return object.asMap();
        } else if (parsed instanceof JsonArray array) {
            return array.asList();
        } else if (parsed instanceof JsonPrimitive primitive) {
            if (primitive.isBoolean()) {
                return primitive.getAsBoolean();
            }
            return primitive.isNumber() ? primitive.getAsNumber() : primitive.getAsString();
        }
        return null;
    }
}
