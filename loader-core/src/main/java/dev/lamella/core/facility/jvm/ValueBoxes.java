package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.ref.Reference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The boxes in which a mod's thread-locals and class values keep their values. The JDK attaches such a value to a
 * thread or a class, which may outlive the mod. A box that is attached there instead can be emptied from outside.
 */
public final class ValueBoxes {
    private final WeakBag<Box> boxes = new WeakBag<>();

    private ValueBoxes() {}

    /** Holds one value, which may be {@code null}, or none. */
    static final class Box {
        /** {@code null} while it is empty, and the box itself for a value of {@code null}. */
        private @Nullable Object content;

        private @Nullable Reference<Box> note;

        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"
        }) // Each box is filled by the one owner that reads it.
        <T> @Nullable T get() {
            Object seen = content;
            return seen == this ? null : (T) seen;
        }

        boolean isEmpty() {
            return content == null;
        }

        void set(@Nullable Object value) {
            content = value == null ? this : value;
        }

        void empty() {
            content = null;
        }

        /** Says that the box will not be used again, which spares the garbage collector its weak reference. */
        void discard() {
            Objects.requireNonNull(note).clear();
        }
    }

    /**
     * Returns the boxes of the mod that owns the holder's class, or else of the mod whose code creates the holder. If
     * there is no such mod, the boxes belong to no mod.
     */
    static ValueBoxes of(Class<?> holder, @Nullable Lookup maker) {
        ModEffects mod = ModEffects.of(holder.getClassLoader());
        mod = mod == null && maker != null ? ModEffects.of(maker) : mod;
        return mod == null ? new ValueBoxes() : mod.part(ValueBoxes.class, unused -> new ValueBoxes());
    }

    Box newBox() {
        var box = new Box();
        box.note = boxes.add(box);
        return box;
    }

    public void emptyAll() {
        boxes.all(Box.class).forEach(Box::empty);
    }
}
