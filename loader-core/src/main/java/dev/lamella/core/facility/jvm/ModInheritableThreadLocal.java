package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import org.jspecify.annotations.Nullable;

/** The counterpart of {@link ModThreadLocal} for an {@link InheritableThreadLocal}. */
public class ModInheritableThreadLocal<T> extends InheritableThreadLocal<@Nullable T> {
    /** The JDK's class for which a mod gets this one. */
    static final String SUBSTITUTED = "java.lang.InheritableThreadLocal <init>";

    @SuppressWarnings("ThreadLocalUsage") // One for each of the mod's own.
    private final ThreadLocal<ValueBoxes.Box> boxes;

    /** For reflection, and the deserialization of a subclass. */
    public ModInheritableThreadLocal() {
        this(null);
    }

    public ModInheritableThreadLocal(@Nullable Lookup maker) {
        ValueBoxes owner = ValueBoxes.of(getClass(), maker);
        boxes = new InheritableThreadLocal<>() {
            @Override
            protected ValueBoxes.Box initialValue() {
                return owner.newBox();
            }

            @Override
            protected ValueBoxes.Box childValue(ValueBoxes.Box parent) {
                ValueBoxes.Box child = owner.newBox();
                if (!parent.isEmpty()) {
                    child.set(ModInheritableThreadLocal.this.childValue(parent.get()));
                }
                return child;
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

    @Override
    public void remove() {
        boxes.get().empty();
    }
}
