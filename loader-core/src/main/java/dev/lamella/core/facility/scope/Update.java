package dev.lamella.core.facility.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The mods that one update restarts, as their callers see them. The {@link Hold} says who waits meanwhile. A runtime
 * always has an update, which covers no mod unless one is under way.
 *
 * <p>While old and new versions overlap, each caller sees one version of each mod. Old code sees the old versions and
 * new code sees the new versions, and the same holds for whatever that code calls. Everybody else sees the old versions
 * until the switch, and the new ones after it.
 */
public final class Update {
    private final boolean active;
    private final String firstMod;
    /** Every load that takes part, including those that a roll-back makes. */
    final Queue<CallGate> gates = new ConcurrentLinkedQueue<>();

    // By the name of the mod.
    private final Map<String, CallGate> old = new ConcurrentHashMap<>();
    private final Map<String, CallGate> planned = new ConcurrentHashMap<>();
    private final Map<String, CallGate> latest = new ConcurrentHashMap<>();
    private final Map<String, ClassLoader> oldLoaders = new ConcurrentHashMap<>();

    private final Set<CallGate> wereOpen = ConcurrentHashMap.newKeySet();
    private final Map<Object, Object> carried = new ConcurrentHashMap<>();
    private final Queue<Runnable> removals = new ConcurrentLinkedQueue<>();
    /** Rises whenever one of the mods opens or closes. */
    final AtomicInteger steps = new AtomicInteger();

    final AtomicLong longestWaitNanos = new AtomicLong();

    private volatile boolean overlapping;
    private volatile boolean switched;
    private volatile boolean ended;

    Update(List<CallGate> oldGates, List<CallGate> newGates) {
        active = !oldGates.isEmpty();
        firstMod = active ? oldGates.get(0).scope.name() : "";
        for (CallGate gate : oldGates) {
            String mod = gate.scope.name();
            include(gate);
            old.put(mod, gate);
            latest.put(mod, gate);
            ClassLoader loader = gate.loader();
            if (loader != null) {
                oldLoaders.put(mod, loader);
            }
            if (gate.isOpen()) {
                wereOpen.add(gate);
            }
        }
        for (CallGate gate : newGates) {
            include(gate);
            planned.put(gate.scope.name(), gate);
        }
    }

    private void include(CallGate gate) {
        if (gate.update != this) {
            gates.add(gate);
            gate.update = this;
        }
        CallGate replaced = old.get(gate.scope.name());
        if (replaced != null) {
            gate.beats = replaced.beats;
            gate.identity = wasOpen(replaced) ? gate.identity : replaced.identity;
        }
    }

    /** Whether an update is under way. */
    public boolean isActive() {
        return active;
    }

    /** The mod that messages name the update after. */
    String firstMod() {
        return firstMod;
    }

    /** Notes that a load has become the current one of its mod. */
    public void noteCurrent(CallGate gate) {
        if (active) {
            include(gate);
            latest.put(gate.scope.name(), gate);
        }
    }

    public boolean includes(CallGate gate) {
        return gate.update == this;
    }

    /** Whether it is a load that the update replaces. */
    public boolean isOld(CallGate gate) {
        return gate.equals(old.get(gate.scope.name()));
    }

    /** Whether the gate belongs to a load that the update replaces, and that was enabled when the update began. */
    public boolean wasOpen(CallGate gate) {
        return wereOpen.contains(gate);
    }

    /** The gate that the named mod had before the update, or else the one that it is to get. */
    public @Nullable CallGate gateOf(String mod) {
        return old.getOrDefault(mod, planned.get(mod));
    }

    /** Whether a class belongs to the code that the update replaces, or to the new code. */
    public boolean restarts(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader != null
                && (oldLoaders.containsValue(loader) || gates.stream().anyMatch(gate -> gate.loader() == loader));
    }

    /** Whether the gate's mod was running before the update, and neither this load nor one that has succeeded it is running now. */
    boolean isMissing(CallGate gate, @Nullable ActiveCall innermost) {
        CallGate before = old.get(gate.scope.name());
        CallGate now = latest.getOrDefault(gate.scope.name(), gate);
        return before != null
                && wasOpen(before)
                && !isThere(gate, innermost)
                && (overlapping || isOld(now) || !isThere(now, innermost));
    }

    /** A mod is never missing to a thread that is inside it. */
    private static boolean isThere(CallGate gate, @Nullable ActiveCall innermost) {
        return gate.isEnabled() || ThreadCalls.isInside(innermost, gate);
    }

    /**
     * Adds the gates that a look-up may have missed to the gates that it has found. Nothing is registered yet for a new
     * version of a class, so the look-up needs the mods that had registered something for the old version.
     */
    public CallGate[] complete(Class<?> type, CallGate[] found, Function<Class<?>, Stream<CallGate>> registered) {
        Class<?> earlier = earlierVersionOf(type);
        if (earlier == null) {
            return found;
        }
        Stream<CallGate> coming = registered
                .apply(earlier)
                .filter(this::isOld)
                .map(gate -> planned.getOrDefault(gate.scope.name(), gate));
        return Stream.concat(Stream.of(found), coming).toArray(CallGate[]::new);
    }

    private @Nullable Class<?> earlierVersionOf(Class<?> type) {
        for (CallGate gate : gates) {
            ClassLoader oldLoader = oldLoaders.get(gate.scope.name());
            if (oldLoader != null && gate.loader() != null && gate.loader() == type.getClassLoader() && !isOld(gate)) {
                try {
                    return Class.forName(type.getName(), false, oldLoader);
                } catch (ClassNotFoundException | LinkageError e) {
                    return null;
                }
            }
        }
        return null;
    }

    /** Says whether old and new versions run side by side from now on. */
    public void setOverlapping(boolean overlapping) {
        this.overlapping = overlapping;
    }

    /** Sends the callers of overlapping versions to the new ones. */
    public void switchOver() {
        switched = true;
    }

    /** Whether it is an old version that only finishes its calls, while the new one serves. */
    public boolean isRetiring(CallGate gate) {
        return switched && isOld(gate);
    }

    /**
     * Whether the gate belongs to an old version, and any old version has a future or a task that the update is waiting
     * for.
     */
    public boolean isWaitingForWork(CallGate gate) {
        return isOld(gate) && old.values().stream().anyMatch(each -> each.scope.hasWork());
    }

    /** Whether the two gates belong to overlapping loads, one old and the other new. */
    public boolean separates(CallGate one, CallGate other) {
        return overlapping && includes(one) && includes(other) && isOld(one) != isOld(other);
    }

    /** Whether, while old and new versions overlap, the caller is on the same side (old or new) as the gate's load. */
    public boolean isOnSideOf(CallGate gate, Scope caller) {
        return overlapping && includes(gate) && isOld(gate) == seesOld(caller, caller.calls().top);
    }

    private boolean seesOld(Scope caller, @Nullable ActiveCall innermost) {
        CallGate inside = caller.gate();
        for (ActiveCall call = innermost; call != null && !includes(inside); call = call.outer) {
            CallGate entered = call.gate;
            inside = entered != null ? entered : inside;
        }
        return includes(inside) ? isOld(inside) : !switched;
    }

    /**
     * Returns the registrations in {@code found} that the caller can see.
     *
     * @param innermost the call that the caller's thread is in, if that counts
     */
    public <T> List<T> visible(
            List<T> found, Function<T, CallGate> gateOf, Scope caller, @Nullable ActiveCall innermost) {
        if (!overlapping) {
            return found;
        }
        boolean afterSwitch = switched;
        boolean seesOld = seesOld(caller, innermost);
        Map<String, Boolean> choices = new HashMap<>();
        List<T> visible = new ArrayList<>();
        for (T each : found) {
            CallGate gate = gateOf.apply(each);
            boolean choosesOld = includes(gate)
                    && choices.computeIfAbsent(gate.scope.name(), mod -> {
                        CallGate before = old.get(mod);
                        CallGate after = planned.get(mod);
                        if (!afterSwitch) {
                            return seesOld || after == null || !after.admits();
                        }
                        // Once an old version has stopped, the new one takes its calls, if it can.
                        return seesOld
                                && before != null
                                && (before.isOpen()
                                        || found.stream().map(gateOf).noneMatch(other -> other == after));
                    });
            if (!includes(gate) || isOld(gate) == choosesOld) {
                visible.add(each);
            }
        }
        return visible;
    }

    /**
     * Returns the value that the old version of a mod passes to the new version under a key. Outside an update nothing
     * is passed on, and each call gets its value from {@code first}.
     */
    @SuppressWarnings("unchecked") // A key has one type.
    public <T> T carried(Object key, Supplier<T> first) {
        return active ? (T) carried.computeIfAbsent(key, unused -> first.get()) : first.get();
    }

    /** For how long the update has kept any one caller waiting. */
    public long longestWaitNanos() {
        return longestWaitNanos.get();
    }

    /** Runs a removal from a registry once the update has ended. */
    void afterwards(Runnable removal) {
        removals.add(removal);
        if (ended) {
            runRemovals();
        }
    }

    void runRemovals() {
        ended = true;
        for (Runnable removal; (removal = removals.poll()) != null; ) {
            removal.run();
        }
    }

    /** Drops the references to the mods, because each of their gates keeps referring to this update. */
    void clear() {
        gates.clear();
        old.clear();
        planned.clear();
        latest.clear();
        oldLoaders.clear();
        wereOpen.clear();
        carried.clear();
    }
}
