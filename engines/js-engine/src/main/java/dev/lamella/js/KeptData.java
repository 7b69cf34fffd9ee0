package dev.lamella.js;

import dev.lamella.api.ModRefusal;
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
        realm.helper("claim", key, initial);
        String first = realm.helper("encode", initial, key, newRound()).asString();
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

    /** Writes the data as it is now. What cannot be written leaves a refusal in its place, and the runtime then refuses a reload. */
    void save() {
        if (kept.isEmpty()) {
            return;
        }
        Value round = realm.run(this::newRound);
        kept.forEach((key, state) -> {
            Object text;
            try {
                text = realm.run(
                        () -> realm.helper("encode", state.data(), key, round).asString());
            } catch (ScriptError e) {
                text = new ModRefusal(
                        String.valueOf(e.getMessage()).lines().findFirst().orElse("") + ".");
            }
            state.texts().set(DATA, text);
        });
    }

    /** The data of all keys may take half of the heap while it is copied. */
    private Value newRound() {
        return realm.helper("newRound", (double) Runtime.getRuntime().maxMemory() / 2);
    }
}
