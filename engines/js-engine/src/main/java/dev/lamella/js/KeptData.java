package dev.lamella.js;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.graalvm.polyglot.Value;

/** {@code mod.keep} for a script's plain data. The runtime keeps its text, which is written before each stop. */
final class KeptData {
    private record Kept(Value data, AtomicReference<Object> text) {}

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
        var text = (AtomicReference<Object>) Objects.requireNonNull(
                JavaCall.guarded(realm, () -> realm.mod().keep(key, new AtomicReference<Object>(first))));
        Value data =
                first.equals(text.get()) ? initial : realm.helper("restore", String.valueOf(text.get()), initial, key);
        kept.put(key, new Kept(data, text));
        return data;
    }

    void save() {
        kept.forEach((key, state) -> {
            try {
                state.text()
                        .set(realm.run(
                                () -> realm.helper("encode", state.data(), key).asString()));
            } catch (ScriptError e) {
                realm.mod().logger().error("{}", e.getMessage());
                state.text().set(new NotPlainData());
            }
        });
    }
}
