package dev.lamella.core.facility.keep;

import dev.lamella.api.ModRefusal;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state that one load of a mod keeps: the objects that it has claimed, and the data that it has inherited. The
 * methods that the operation thread calls take no lock, because an abandoned callback may hold the lock.
 */
public final class KeptState {
    /** All that a load leaves to the next. It holds nothing of a mod. */
    public static final class Saved {
        public static final Saved NONE = new Saved(Map.of(), List.of());

        private final Map<String, Data> data;
        /** Why a key is missing. */
        private final List<String> losses;

        private Saved(Map<String, Data> data, List<String> losses) {
            this.data = data;
            this.losses = losses;
        }
    }

    private record Claim(Object value, Places places) {}

    private final ClassLoader loader;
    private final Map<String, Claim> claimed = new ConcurrentHashMap<>();
    private final List<String> losses = new CopyOnWriteArrayList<>();
    /** What is inherited and not yet claimed; {@code null} before the load has begun. */
    private volatile @Nullable Map<String, Data> unclaimed;

    private volatile boolean rollingBack;
    private volatile boolean used;
    private int objects;

    public KeptState(ClassLoader loader) {
        this.loader = loader;
    }

    /**
     * Begins the load, with what the one before it has left.
     *
     * @param rollingBack whether this is the old code again. It must start even if it cannot read a key, since no other code is left
     */
    public void inherit(Saved saved, boolean rollingBack) {
        this.rollingBack = rollingBack;
        unclaimed = saved.data;
        used = !saved.data.isEmpty();
        losses.addAll(saved.losses);
    }

    /** Returns, for each key that had to start again from its {@code initial}, the reason why. */
    public List<String> losses() {
        return losses;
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
        Claim claim = claimed.get(key);
        if (claim == null) {
            try {
                claim = claim(key, initial, old);
            } catch (NotKeepable e) {
                throw new IllegalArgumentException(e.describe(key));
            }
            claimed.put(key, claim);
            used = true;
        } else if (isOfModsClass(initial) && !initial.getClass().isInstance(claim.value())) {
            throw new IllegalArgumentException("The key " + Text.quote(key) + " already keeps a "
                    + claim.value().getClass().getName() + ".");
        }
        return (T) claim.value();
    }

    private Claim claim(String key, Object initial, @Nullable Data old) throws NotKeepable {
        var types = new DataTypes(loader);
        if (isOfModsClass(initial)) {
            types.require(initial.getClass());
        }
        Places places = Places.of(initial, types);
        Data fresh = new StateEncoder(types, HeapBudget.half(), 0).encode(initial, places);
        Class<?> type = declaredClassOf(initial);
        try {
            return new Claim(
                    old == null
                            ? initial
                            : Objects.requireNonNull(new StateDecoder(types, old.origins(), places).decode(old, type)),
                    places);
        } catch (NotKeepable e) {
            // A part of initial may have been filled by now.
            new StateDecoder(types, fresh.toRefill(), places).decode(fresh, type);
            if (!rollingBack) {
                throw e;
            }
            losses.add(e.describe(key));
            return new Claim(initial, places);
        }
    }

    /** Refuses a value that could not be kept under that key. */
    public void requireData(String key, Object value) {
        try {
            new StateEncoder(new DataTypes(loader), HeapBudget.half(), 0).encode(value, new Places());
        } catch (NotKeepable e) {
            throw new IllegalArgumentException(e.describe(key));
        }
    }

    /** A caller knows one of the JDK's nameless classes, such as that of {@code List.of}, only by its interface. */
    private static Class<?> declaredClassOf(Object initial) {
        Class<?> type = initial instanceof Enum<?> constant ? constant.getDeclaringClass() : initial.getClass();
        return initial instanceof EnumSet
                ? EnumSet.class
                : Stream.<Class<?>>of(List.class, Set.class, Map.class, Path.class, ZoneId.class)
                        .filter(known ->
                                known.isInstance(initial) && DataTypes.isOfJdk(type) && !JdkContainers.canMake(type))
                        .findFirst()
                        .orElse(type);
    }

    private static boolean isOfModsClass(Object value) {
        return !DataTypes.isOfJdk(value.getClass()) && !(value instanceof Enum);
    }

    @SuppressWarnings("unchecked") // Boxing the shape leaves it the class of T.
    public synchronized <T> Optional<T> kept(String key, Class<T> shape) {
        Data old = unclaimed().get(Objects.requireNonNull(key, "key"));
        try {
            return Optional.ofNullable(
                    old == null
                            ? null
                            : (T) new StateDecoder(new DataTypes(loader), Map.of(), new Places()).decode(old, shape));
        } catch (NotKeepable e) {
            throw new IllegalArgumentException(e.describe(key));
        }
    }

    /** Drops the inherited data of the claimed keys, once the load is complete. */
    public void dropRestored() {
        Map<String, Data> rest = new HashMap<>(unclaimed());
        rest.keySet().removeAll(claimed.keySet());
        unclaimed = rest;
        rollingBack = false;
    }

    /** Whether there is any state to pass to the next load. */
    public boolean isUsed() {
        return used;
    }

    /**
     * Refuses a value that cannot be passed to the next load. The mod's own threads still run, so anything that they
     * are changing is skipped.
     */
    public void tryReading() {
        try {
            save(true);
        } catch (ConcurrentModificationException e) {
            // It is read again once onDisable has stopped them.
        }
    }

    /**
     * Reads the state as it is now.
     *
     * @param whole whether a key that cannot be kept is refused with a {@link ModRefusal}, or only left out
     */
    public synchronized Saved save(boolean whole) {
        Map<String, Data> data = new HashMap<>(unclaimed());
        List<String> left = new ArrayList<>();
        var encoder = new StateEncoder(new DataTypes(loader), HeapBudget.half(), objects);
        new TreeMap<>(claimed).forEach((key, claim) -> {
            try {
                data.remove(key);
                data.put(key, encoder.encode(claim.value(), claim.places()));
            } catch (NotKeepable e) {
                if (whole) {
                    throw new ModRefusal(e.describe(key) + " To drop the state instead, unload the mod and load it.");
                }
                left.add(e.describe(key));
            }
        });
        objects = encoder.objects();
        return new Saved(data, left);
    }
}
