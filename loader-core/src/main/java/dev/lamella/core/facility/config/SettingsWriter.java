package dev.lamella.core.facility.config;

import com.google.gson.stream.JsonWriter;
import dev.lamella.core.facility.scope.SecretValues;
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

    /** The settings for their file. */
    static String json(Object settings) {
        return json(settings, false);
    }

    /** A setting for a reply, with a mask for each secret. */
    static String shown(@Nullable Object value, boolean secret) {
        return json(secret ? SecretValues.MASK : value, true);
    }

    private static String json(@Nullable Object settings, boolean masking) {
        var text = new StringWriter();
        try (var out = new JsonWriter(text)) {
            out.setIndent("  ");
            write(settings, out, masking);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonWriter out, boolean masking) throws IOException {
        if (value == null) {
            out.nullValue();
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null), out, masking);
        } else if (value instanceof Boolean flag) {
            out.value(flag);
        } else if (value instanceof Number number) {
            out.value(number);
        } else if (value instanceof Collection<?> items) {
            out.beginArray();
            for (Object item : items) {
                write(item, out, masking);
            }
            out.endArray();
        } else if (value instanceof Map<?, ?> map) {
            out.beginObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                String key = text(entry.getKey());
                write(
                        masking && Secrets.isSecretName(key) ? SecretValues.MASK : entry.getValue(),
                        out.name(key),
                        masking);
            }
            out.endObject();
        } else if (value instanceof Record) {
            out.beginObject();
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                boolean masked = masking && Secrets.isSecret(component);
                write(
                        masked ? SecretValues.MASK : Records.get(value, component),
                        out.name(component.getName()),
                        masking);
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
