package dev.lamella.core.facility.config;

import dev.lamella.core.facility.scope.SecretValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings as an operator may see them: with each placeholder in place of its value, and a mask for each secret. */
final class ShownSettings {
    private ShownSettings() {}

    /**
     * The value of a key, with no mask yet. Each argument is that key's part of a tree.
     *
     * @param running what the mod has
     * @param written what it was made from
     */
    static @Nullable Object withPlaceholders(
            Key key, @Nullable Object running, @Nullable Object written, @Nullable Object byDefault) {
        if (!Placeholders.areIn(written)) {
            return running;
        }
        // A record's constructor may have sorted or renamed the items, so those of the running value are of no use.
        if (written instanceof List<?> items) {
            List<?> first = key.isUnion() && byDefault instanceof List<?> defaults ? defaults : List.of();
            return Stream.concat(first.stream(), items.stream()).toList();
        }
        if (!(written instanceof Map)) {
            return written;
        }
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        if (key.isMap()) {
            key.children(key.isUnion() ? byDefault : null)
                    .forEach(child ->
                            object.put(child.last().name(), child.last().in(byDefault)));
        }
        for (Key child : key.children(key.isMap() || running == null ? written : running)) {
            Key.Step step = child.last();
            Object value = step.in(running) != null ? step.in(running) : step.in(written);
            object.put(step.name(), withPlaceholders(child, value, step.in(written), step.in(byDefault)));
        }
        return object;
    }

    static @Nullable Object masked(Key key, @Nullable Object json) {
        if (key.isSecret()) {
            return Placeholders.isOne(json) ? json : SecretValues.MASK;
        }
        if (json instanceof List<?> items) {
            return items.stream().map(item -> masked(key.item(), item)).toList();
        }
        if (!(json instanceof Map)) {
            return json;
        }
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        key.children(json)
                .forEach(child -> object.put(
                        child.last().name(), masked(child, child.last().in(json))));
        return object;
    }

    /** The keys that have a single value, a list or a mask. */
    static Stream<Key> leaves(Key key, @Nullable Object masked) {
        List<Key> children = key.children(masked);
        return children.isEmpty() && !key.steps().isEmpty()
                ? Stream.of(key)
                : children.stream().flatMap(child -> leaves(child, child.last().in(masked)));
    }
}
