package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One value that the whole JVM shares, such as {@code System.out}, with the history of who has set it to what. When a
 * mod is unloaded, the newest value that the host or a remaining mod has set applies.
 *
 * @param key identifies the value; a string if {@link DefaultsSnapshot} checks the value
 */
@SuppressWarnings("NullAway") // It does not follow a nullable bound.
record GlobalValue<T extends @Nullable Object>(Object key, Supplier<T> getter, Consumer<T> setter) {
    /** Static, since the values are the JVM's, and the mods of several runtimes may set them. */
    private static final Map<Object, History<?>> HISTORIES = new LinkedHashMap<>();

    /** {@code mod} is {@code null} for the host. */
    private record Change<T extends @Nullable Object>(
            @Nullable ModEffects mod, T value) {}

    /** The changes, the oldest first. The oldest change is the host's. */
    private record History<T extends @Nullable Object>(GlobalValue<T> of, List<Change<T>> changes) {
        T newest() {
            return changes.get(changes.size() - 1).value();
        }

        /** A value that no mod is known to have set is the host's. */
        void recordHostChange(T present) {
            if (!isSame(newest(), present)) {
                changes.subList(1, changes.size()).removeIf(change -> change.mod() == null);
            }
            if (!isSame(newest(), present)) {
                changes.add(new Change<>(null, present));
            }
        }

        void undo(ModEffects mod) {
            T present = of.getter.get();
            recordHostChange(present);
            changes.subList(1, changes.size()).removeIf(change -> change.mod() == mod || mod.owns(change.value()));
            if (!isSame(newest(), present)) {
                of.setter.accept(newest());
            }
        }

        boolean concerns(ModEffects mod) {
            return changes.stream().anyMatch(change -> change.mod() == mod || mod.owns(change.value()));
        }

        /**
         * Forgets this history if nothing is left to undo. A value that {@link DefaultsSnapshot} checks stays known, so
         * that the snapshot does not mistake an undo for a change.
         */
        void forgetIfOver() {
            T newest = newest();
            if (changes.stream().allMatch(change -> change.mod() == null)
                    || changes.stream().allMatch(change -> isSame(change.value(), newest))) {
                changes.clear();
                changes.add(new Change<>(null, newest));
                if (!(of.key instanceof String)) {
                    HISTORIES.remove(of.key);
                }
            }
        }
    }

    /** Sets it for a mod. */
    void set(@Nullable T value, Lookup caller) {
        synchronized (HISTORIES) {
            T before = getter.get();
            setter.accept(value);
            noteChange(ModEffects.of(caller), before);
        }
    }

    /** Notes that a mod has set it in some other way. */
    void noteChange(ModEffects mod, @Nullable T before) {
        synchronized (HISTORIES) {
            History<T> history = history(before);
            boolean hadSet = history.changes().removeIf(change -> change.mod() == mod);
            T now = getter.get();
            // A mod that restores the previous value drops out of the history.
            if (!hadSet || !isSame(history.newest(), now)) {
                history.changes().add(new Change<>(mod, now));
            }
            history.forgetIfOver();
        }
    }

    /**
     * Works like {@link #noteChange}, unless the change is already known, perhaps as a change by another mod that this
     * mod has called.
     */
    void noteUnseenChange(ModEffects mod, @Nullable T before) {
        synchronized (HISTORIES) {
            History<?> known = HISTORIES.get(key);
            if (known == null || !isSame(known.newest(), getter.get())) {
                noteChange(mod, before);
            }
        }
    }

    /**
     * Records a value that a mod could not set because another value is already set. It applies if that other value is
     * removed.
     */
    void addFallback(ModEffects mod, T value) {
        synchronized (HISTORIES) {
            History<T> history = HISTORIES.containsKey(key) ? history(getter.get()) : null;
            if (history != null && history.changes().get(0).value() == null && !history.concerns(mod)) {
                history.changes().add(1, new Change<>(mod, value));
            }
        }
    }

    /**
     * Attributes the current value to a mod if the value's class belongs to that mod, as happens after a call through
     * reflection.
     */
    void attributeByClass(ModEffects mod, @Nullable T otherwise) {
        synchronized (HISTORIES) {
            if (!HISTORIES.containsKey(key) && mod.owns(getter.get())) {
                noteChange(mod, otherwise);
            }
        }
    }

    @SuppressWarnings("unchecked") // One key has one type.
    private History<T> history(T present) {
        var history = (History<T>) HISTORIES.computeIfAbsent(
                key, unused -> new History<>(this, new ArrayList<>(List.of(new Change<T>(null, present)))));
        history.recordHostChange(present);
        return history;
    }

    static boolean isNoneSet() {
        synchronized (HISTORIES) {
            return HISTORIES.values().stream()
                    .allMatch(history -> history.changes().size() == 1);
        }
    }

    /** Undoes all that a mod has set, the newest first. */
    static void undoAll(ModEffects mod) {
        synchronized (HISTORIES) {
            List<History<?>> all = new ArrayList<>(HISTORIES.values());
            Collections.reverse(all);
            for (History<?> history : all) {
                try {
                    if (history.concerns(mod) || mod.owns(history.of().getter.get())) {
                        history.undo(mod);
                    }
                } catch (RuntimeException e) {
                    mod.scope.report("Putting back " + history.of().key(), e);
                }
                history.forgetIfOver();
            }
        }
    }

    /** The JDK returns copies of a few values. A provider equals another one with the same entries. */
    private static boolean isSame(@Nullable Object a, @Nullable Object b) {
        return a == b || ((a instanceof Locale || a instanceof TimeZone || a instanceof String) && a.equals(b));
    }
}
