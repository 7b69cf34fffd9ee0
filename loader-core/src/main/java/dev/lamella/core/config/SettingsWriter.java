package dev.lamella.core.config;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes settings as the JSON that {@link Binder} reads. */
final class SettingsWriter {
    private SettingsWriter() {}

    static String json(@Nullable Object settings) {
        var text = new StringWriter();
        try (var out = new JsonWriter(text)) {
            out.setIndent("  ");
            write(settings, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonWriter out) throws IOException {
        if (value == null) {
            out.nullValue();
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null), out);
        } else if (value instanceof Boolean flag) {
            out.value(flag);
        } else if (value instanceof Number number) {
            out.value(number);
        } else if (value instanceof Collection<?> items) {
            out.beginArray();
            for (Object item : items) {
                write(item, out);
            }
            out.endArray();
        } else if (value instanceof Map<?, ?> map) {
            out.beginObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getValue(), out.name(text(entry.getKey())));
            }
            out.endObject();
        } else if (value instanceof Record) {
            out.beginObject();
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                write(Records.get(value, component), out.name(component.getName()));
            }
            out.endObject();
        } else {
            out.value(text(value));
        }
    }

    private static String text(Object value) {
        return value instanceof Enum<?> constant ? constant.name() : value.toString();
    }
}
