package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import org.jspecify.annotations.Nullable;

/** Stands in for {@link ClassValue} in a mod's code, so that no class keeps a value after the mod has gone. */
public abstract class ModClassValue<T> extends ClassValue<@Nullable T> {
    /** The JDK's class for which a mod gets this one. */
    static final String SUBSTITUTED = "java.lang.ClassValue <init>";

    private final ClassValue<ValueBoxes.Box> boxes;

    /** For the deserialization of a subclass. */
    protected ModClassValue() {
        this(null);
    }

    protected ModClassValue(@Nullable Lookup maker) {
        ValueBoxes owner = ValueBoxes.of(getClass(), maker);
        boxes = new ClassValue<>() {
            @Override
            protected ValueBoxes.Box computeValue(Class<?> type) {
                ValueBoxes.Box box = owner.newBox();
                box.set(ModClassValue.this.computeValue(type));
                return box;
            }
        };
    }

    @Override
    public @Nullable T get(Class<?> type) {
        while (true) {
            ValueBoxes.Box box = boxes.get(type);
            T value = box.get();
            if (value != null || !box.isEmpty()) {
                return value;
            }
            boxes.remove(type);
        }
    }

    @Override
    public void remove(Class<?> type) {
        boxes.remove(type);
    }
}
