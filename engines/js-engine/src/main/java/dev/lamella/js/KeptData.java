package dev.lamella.js;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.graalvm.polyglot.Value;

/** {@code mod.keep} for a script's plain data. The runtime keeps its text, which is written before each stop. */
final class KeptData {
    private static final int DATA = 0;
    private static final int INITIAL = 1;

    /** @param texts what the runtime keeps: the text of the data, and that of the initial value which the code had */
    private record Kept(Value data, List<Object> texts) {}

    /** Stands for data that cannot be written. The runtime cannot keep this, and so refuses a reload instead of losing the data. */
    private final class NotPlainData {
        @Override
        public String toString() {
            return "data of " + realm.mod().name();
        }
    }

    private final Realm realm;
    private final Map<String, Kept> kept = new ConcurrentHashMap<>();

    KeptData(Realm realm) {
        this.realm = realm;
    }

    Value keep(String key, Value initial) {
        Kept known = kept.get(key);
        if (known != null) {
            return known.data();
        }
        String first = realm.helper("encode", initial, key).asString();
        @SuppressWarnings("unchecked") // keep gives back the kind that it is given.
        var texts = (List<Object>) Objects.requireNonNull(JavaCall.guarded(
                realm, () -> realm.mod().keep(key, new CopyOnWriteArrayList<Object>(List.of(first, first)))));
        Value data = texts.equals(List.of(first, first))
                ? initial
                : realm.helper("restore", texts.get(DATA), texts.get(INITIAL), initial, key);
        texts.set(INITIAL, first);
        kept.put(key, new Kept(data, texts));
        return data;
    }

    void save() {
        kept.forEach((key, state) -> {
            try {
                state.texts()
                        .set(
                                DATA,
                                realm.run(() -> realm.helper("encode", state.data(), key)
                                        .asString()));
            } catch (ScriptError e) {
                realm.mod().logger().error("The kept \"{}\" cannot be carried over a reload: {}", key, e.getMessage());
                state.texts().set(DATA, new NotPlainData());
            }
        });
    }
}
