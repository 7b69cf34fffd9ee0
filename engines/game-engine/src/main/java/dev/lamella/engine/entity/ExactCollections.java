package dev.lamella.engine.entity;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonIOException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses to write a collection or a map that does more than hold its items, since JSON has only those. */
final class ExactCollections implements TypeAdapterFactory {
    /** Gson's own choice for an interface does all that these do. */
    private static final Pattern PLAIN = Pattern.compile(
            "java\\.util\\.(ArrayList|LinkedList|ArrayDeque|(Linked)?Hash(Set|Map)|Arrays\\$ArrayList|ImmutableCollections.*|Collections\\$(Empty|Singleton).*)");

    private final BooleanSupplier isOn;

    ExactCollections(BooleanSupplier isOn) {
        this.isOn = isOn;
    }

    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
        if (!Collection.class.isAssignableFrom(type.getRawType()) && !Map.class.isAssignableFrom(type.getRawType())) {
            return null;
        }
        TypeAdapter<T> plain = gson.getDelegateAdapter(this, type);
        return new TypeAdapter<>() {
            @Override
            public void write(JsonWriter out, T value) throws IOException {
                if (value != null && isOn.getAsBoolean() && !comesBack(value, plain)) {
                    throw new JsonIOException("its " + value.getClass().getName() + ", declared as " + type
                            + ", would lose its class, its order or its capacity");
                }
                plain.write(out, value);
            }

            @Override
            public T read(JsonReader in) throws IOException {
                return plain.read(in);
            }
        };
    }

    private static boolean comesBack(Object value, TypeAdapter<?> adapter) {
        return !hasRulesOfItsOwn(value)
                && (PLAIN.matcher(value.getClass().getName()).matches()
                        || adapter.fromJsonTree(new JsonArray()).getClass() == value.getClass());
    }

    private static boolean hasRulesOfItsOwn(Object value) {
        if (value instanceof SortedSet<?> set) {
            return set.comparator() != null;
        } else if (value instanceof SortedMap<?, ?> map) {
            return map.comparator() != null;
        } else if (value instanceof PriorityQueue<?> queue) {
            return queue.comparator() != null;
        } else if (value instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator() != null;
        } else if (value instanceof BlockingQueue<?> queue) {
            return (long) queue.size() + queue.remainingCapacity() < Integer.MAX_VALUE;
        }
        return value instanceof LinkedHashMap<?, ?> map && isByAccess(map);
    }

    /** The JDK tells this only by how a copy behaves. */
    @SuppressWarnings({"unchecked", "NonApiType"})
    private static boolean isByAccess(LinkedHashMap<?, ?> map) {
        var copy = (Map<Object, Object>) map.clone();
        copy.clear();
        List.of(1, 2, 1).forEach(key -> copy.put(key, key));
        return copy.keySet().iterator().next().equals(2);
    }
}
