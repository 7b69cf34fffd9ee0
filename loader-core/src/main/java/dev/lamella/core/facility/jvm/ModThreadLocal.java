package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands in for {@link ThreadLocal} in a mod's code, so that no thread keeps a value after the mod has gone. */
public class ModThreadLocal<T> extends ThreadLocal<@Nullable T> {
    /** The JDK's class for which a mod gets this one. */
    static final String SUBSTITUTED = "java.lang.ThreadLocal <init>";

    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = "java.lang.ThreadLocal+ withInitial";

    @SuppressWarnings("ThreadLocalUsage") // One for each of the mod's own.
    private final ThreadLocal<ValueBoxes.Box> boxes;

    /** Whether it has been removed before, on any thread. A race only costs a box. */
    private boolean reused;

    /** For reflection, and the deserialization of a subclass. */
    public ModThreadLocal() {
        this(null);
    }

    public ModThreadLocal(@Nullable Lookup maker) {
        boxes = ThreadLocal.withInitial(ValueBoxes.of(getClass(), maker)::newBox);
    }

    public static <T> ThreadLocal<@Nullable T> withInitial(Supplier<? extends T> initial, Lookup caller) {
        Objects.requireNonNull(initial);
        return new ModThreadLocal<>(caller) {
            @Override
            protected T initialValue() {
                return initial.get();
            }
        };
    }

    @Override
    public @Nullable T get() {
        ValueBoxes.Box box = boxes.get();
        if (!box.isEmpty()) {
            return box.get();
        }
        T value = initialValue();
        box.set(value);
        return value;
    }

    @Override
    public void set(@Nullable T value) {
        boxes.get().set(value);
    }

    /**
     * Removes the value. A thread-local that is set and removed repeatedly keeps its boxes. A thread-local that is used
     * only once must leave nothing on the thread.
     */
    @Override
    public void remove() {
        ValueBoxes.Box box = boxes.get();
        box.empty();
        if (!reused) {
            reused = true;
            boxes.remove();
            box.discard();
        }
    }
}
