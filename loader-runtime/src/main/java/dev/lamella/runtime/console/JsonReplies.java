package dev.lamella.runtime.console;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.CheckReport;
import dev.lamella.runtime.text.Text;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One line of JSON for each answer. */
public record JsonReplies(PrintStream out) implements Replies {
    private static final int ECHO_OF_OVERLONG_LINE = 100;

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
    static Reply read(String line) {
        JsonObject fields = JsonParser.parseString(line).getAsJsonObject();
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

    private void print(Map<String, Object> fields) {
        // JSON lets through some characters that act on a terminal. They stand only in strings, where an escape is
        // valid.
        out.print(Text.line(json(fields).toString()) + "\n");
        out.flush();
    }

    private static JsonElement json(@Nullable Object value) {
        if (value instanceof Problem problem) {
            var object = new JsonObject();
            object.addProperty("mod", problem.mod());
            object.addProperty("code", problem.code().toString());
            object.addProperty("message", problem.message());
            return object;
        } else if (value instanceof Map<?, ?> map) {
            var object = new JsonObject();
            map.forEach((key, member) -> object.add(key.toString(), json(member)));
            return object;
        } else if (value instanceof Collection<?> elements) {
            var array = new JsonArray();
            elements.forEach(element -> array.add(json(element)));
            return array;
        } else if (value instanceof Boolean truth) {
            return new JsonPrimitive(truth);
        } else if (value instanceof Number number) {
            return new JsonPrimitive(number);
        }
        return value == null ? JsonNull.INSTANCE : new JsonPrimitive(value.toString());
    }
}
