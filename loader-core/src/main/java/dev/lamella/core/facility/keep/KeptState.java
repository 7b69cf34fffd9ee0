package dev.lamella.core.facility.keep;

import dev.lamella.api.ModRefusal;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The state that one load of a mod keeps: the objects that it has claimed, and the data that it has inherited. What the
 * thread of the operations calls takes no lock, which an abandoned callback may have.
 */
public final class KeptState {

    /** All that a load leaves to the next. It holds nothing of a mod. */
    public static final class Saved {
        public static final Saved NONE = new Saved(Map.of());

        private final Map<String, Data> data;

        private Saved(Map<String, Data> data) {
            this.data = data;
        }
    }

    private final ClassLoader loader;
    private final Map<String, Object> claimed = new ConcurrentHashMap<>();
    /** The comparators of the initial values, which the next load's will have again. */
    private final Set<Comparator<?>> comparators = Collections.newSetFromMap(new IdentityHashMap<>(1));
    /** What is inherited and not yet claimed; {@code null} before the load has begun. */
    private volatile @Nullable Map<String, Data> unclaimed;
    /** One for all keys, so that an object that two of them shared is shared again. */
    private volatile @Nullable StateDecoder decoder;

    private volatile boolean used;

    public KeptState(ClassLoader loader) {
        this.loader = loader;
    }

    /** Begins the load, with what the one before it has left. */
    public void inherit(Saved saved) {
        unclaimed = saved.data;
        used = !saved.data.isEmpty();
    }

    private Map<String, Data> unclaimed() {
        Map<String, Data> data = unclaimed;
        if (data == null) {
            throw new IllegalStateException("The old code is still running, so state can be kept only from onLoad on.");
        }
        return data;
    }

    @SuppressWarnings("unchecked") // The value is of the class of initial, or of the interface that stands for that.
    public synchronized <T> T keep(String key, T initial) {
        Objects.requireNonNull(initial, "initial");
        Data old = unclaimed().get(Objects.requireNonNull(key, "key"));
        Object value = claimed.get(key);
        if (value == null) {
            try {
                if (isOfModsClass(initial)) {
                    new DataTypes().require(initial.getClass());
                }
                new StateEncoder(loader, HeapBudget.half(), this::noteComparator).read(initial);
                value = old == null ? initial : decoder().writeOver(old, initial);
            } catch (NotKeepable e) {
                throw new IllegalArgumentException(e.describe(key));
            }
            claimed.put(key, value);
            used = true;
        } else if (isOfModsClass(initial) && !initial.getClass().isInstance(value)) {
            throw new IllegalArgumentException("The key " + Text.quote(key) + " already keeps a "
                    + value.getClass().getName() + ".");
        }
        return (T) value;
    }

    private boolean noteComparator(Comparator<?> order) {
        comparators.add(order);
        return true;
    }

    private static boolean isOfModsClass(Object value) {
        return !DataTypes.isOfJdk(value.getClass()) && !(value instanceof Enum);
    }

    private StateDecoder decoder() {
        StateDecoder shared = Objects.requireNonNullElseGet(decoder, () -> new StateDecoder(loader));
        decoder = shared;
        return shared;
    }

    @SuppressWarnings("unchecked") // Boxing the shape leaves it the class of T.
    public synchronized <T> Optional<T> kept(String key, Class<T> shape) {
        Data old = unclaimed().get(Objects.requireNonNull(key, "key"));
        try {
            return Optional.ofNullable(old == null ? null : (T) new StateDecoder(loader).write(old, shape));
        } catch (NotKeepable e) {
            throw new IllegalArgumentException(e.describe(key));
        }
    }

    /** Lets go of the inherited data of the claimed keys, once the load is complete. */
    public void dropRestored() {
        Map<String, Data> rest = new HashMap<>(unclaimed());
        rest.keySet().removeAll(claimed.keySet());
        unclaimed = rest;
        decoder = null;
    }

    /** Whether there is anything to leave. */
    public boolean isUsed() {
        return used;
    }

    /** Refuses a value that cannot travel. The mod's own threads still run, so what they are changing is passed over. */
    public void tryReading() {
        try {
            save();
        } catch (ConcurrentModificationException e) {
            // It is read again once onDisable has stopped them.
        }
    }

    /**
     * Reads the state as it is now.
     *
     * @throws ModRefusal if a value cannot travel
     */
    public synchronized Saved save() {

        Map<String, Data> data = new HashMap<>(unclaimed());
        var encoder = new StateEncoder(loader, HeapBudget.half(), comparators::contains);
        String key = "";
        try {
            for (Map.Entry<String, Object> kept : claimed.entrySet()) {
                key = kept.getKey();
                data.put(key, encoder.read(kept.getValue()));
            }
            return new Saved(data);
        } catch (NotKeepable e) {
            throw new ModRefusal(e.describe(key) + " To drop the state instead, unload the mod and load it.");
        }
    }
}
