package dev.lamella.engine.entity;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.ToNumberPolicy;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.lamella.api.DataType;
import dev.lamella.engine.Entity;
import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Binds a game's objects to JSON, an entity as its id. For the tick thread only. */
public final class Json {
    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private final LongFunction<@Nullable Entity> living;
    private LongFunction<@Nullable Entity> arriving = id -> null;
    private boolean exact;
    private @Nullable Gson gson;

    Json(LongFunction<@Nullable Entity> living) {
        this.living = living;
    }

    /**
     * Turns a value into a tree.
     *
     * @throws IllegalArgumentException if JSON cannot hold the value
     */
    public JsonElement write(@Nullable Object value) {
        if (value == null) {
            return JsonNull.INSTANCE;
        }
        try {
            return gson().toJsonTree(value);
        } catch (RuntimeException e) {
            throw unwritable(value, firstLine(e));
        } catch (StackOverflowError e) {
            throw unwritable(value, "it refers back to itself");
        }
    }

    /** As {@link #write}, and also refuses a collection that would behave differently once it has been read back. */
    JsonElement writeExactly(Object value) {
        exact = true;
        try {
            return write(value);
        } finally {
            exact = false;
        }
    }

    /**
     * Turns a tree into a value.
     *
     * @throws IllegalArgumentException if the JSON does not fit the type
     */
    public @Nullable Object read(JsonElement json, Type type) {
        if (json.isJsonNull() && type instanceof Class<?> plain && plain.isPrimitive()) {
            throw new IllegalArgumentException("null is no " + type.getTypeName());
        }
        try {
            // Through text, because Gson's reader of trees cuts 1.5 or 3000000000 down to an int without a word.
            return gson().fromJson(json.toString(), type);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("it is no " + type.getTypeName() + ": " + firstLine(e), e);
        }
    }

    /** Lets go of the classes that have been bound, which would keep their mods in memory. */
    public void forgetClasses() {
        gson = null;
    }

    /** Reads with references to entities that are not living yet. */
    @Nullable
    Object read(JsonElement json, Type type, LongFunction<@Nullable Entity> batch) {
        arriving = batch;
        try {
            return read(json, type);
        } finally {
            arriving = id -> null;
        }
    }

    /** Gson adds a line with a link to its manual. */
    static String firstLine(Exception e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    private static IllegalArgumentException unwritable(Object value, String why) {
        return new IllegalArgumentException(value.getClass().getName() + " cannot be written as JSON: " + why);
    }

    private Gson gson() {
        if (gson == null) {
            var builder = new GsonBuilder();
            // JSON has no number for NaN or an infinity, but Gson reads their names.
            JsonSerializer<Number> orName = (number, type, context) -> Double.isFinite(number.doubleValue())
                    ? new JsonPrimitive(number)
                    : new JsonPrimitive(number.toString());
            List.of(double.class, Double.class, float.class, Float.class)
                    .forEach(type -> builder.registerTypeAdapter(type, orName));
            strict(builder, boolean.class, Boolean.class, Json::parseBoolean);
            strict(builder, byte.class, Byte.class, exactly(Byte.class));
            strict(builder, short.class, Short.class, exactly(Short.class));
            gson = builder.serializeNulls()
                    .setObjectToNumberStrategy(Json::readUntyped)
                    .serializeSpecialFloatingPointValues()
                    .enableComplexMapKeySerialization()
                    .registerTypeHierarchyAdapter(Entity.class, new ById().nullSafe())
                    .registerTypeAdapterFactory(new KnownConstants())
                    .registerTypeAdapterFactory(new ExactCollections(() -> exact))
                    .create();
        }
        return gson;
    }

    /** Gson alone would read "yes" as false, and 200 as the byte -56. */
    private static void strict(GsonBuilder builder, Class<?> primitive, Class<?> box, Function<String, Object> parser) {
        JsonDeserializer<Object> reader =
                (json, type, context) -> parser.apply(json.getAsJsonPrimitive().getAsString());
        builder.registerTypeAdapter(primitive, reader).registerTypeAdapter(box, reader);
    }

    private static Function<String, Object> exactly(Class<?> type) {
        return text -> DataType.of(type)
                .exactly(new BigDecimal(text))
                .orElseThrow(() -> new JsonParseException(text + " does not fit"));
    }

    private static boolean parseBoolean(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new JsonParseException(text + " is neither true nor false");
        }
        return Boolean.parseBoolean(text);
    }

    /** A number whose type is not declared is a {@code Double}, unless that would round it, as it would an entity's id. */
    private static Number readUntyped(JsonReader in) throws IOException {
        Number exact = ToNumberPolicy.LONG_OR_DOUBLE.readNumber(in);
        if (exact instanceof Long whole && (whole > EXACT_IN_A_DOUBLE || whole < -EXACT_IN_A_DOUBLE)) {
            return whole;
        }
        return exact.doubleValue();
    }

    /** Gson alone would read an unknown constant of an enum as {@code null}. */
    private static final class KnownConstants implements TypeAdapterFactory {
        @Override
        public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
            if (!type.getRawType().isEnum()) {
                return null;
            }
            TypeAdapter<T> plain = gson.getDelegateAdapter(this, type);
            return new TypeAdapter<T>() {
                @Override
                public void write(JsonWriter out, T constant) throws IOException {
                    plain.write(out, constant);
                }

                @Override
                public T read(JsonReader in) throws IOException {
                    String name = in.nextString();
                    T constant = plain.fromJsonTree(new JsonPrimitive(name));
                    if (constant == null) {
                        throw new JsonParseException(type + " has no constant \"" + name + "\"");
                    }
                    return constant;
                }
            }.nullSafe();
        }
    }

    private final class ById extends TypeAdapter<Entity> {
        @Override
        public void write(JsonWriter out, Entity entity) throws IOException {
            out.value(entity.id());
        }

        @Override
        public @Nullable Entity read(JsonReader in) throws IOException {
            long id = in.nextLong();
            Entity entity = arriving.apply(id);
            return entity != null ? entity : living.apply(id);
        }
    }
}
