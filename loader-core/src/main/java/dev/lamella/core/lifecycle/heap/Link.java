package dev.lamella.core.lifecycle.heap;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * One step of a chain that holds a mod.
 *
 * @param text such as {@code java.util.ArrayList.elementData}
 * @param owner the name of the class loader whose class declares the field: {@link #JDK}, {@link #HOST}, or a mod's
 */
public record Link(Kind kind, String text, String owner) {
    public static final String JDK = "";
    public static final String HOST = "/";

    /** The text of each kind says what it is. */
    public enum Kind {
        THREAD,
        FIELD,
        OTHER
    }

    void write(DataOutput out) throws IOException {
        out.writeUTF(kind.name());
        out.writeUTF(text);
        out.writeUTF(owner);
    }

    public static Link read(DataInput in) throws IOException {
        return new Link(Kind.valueOf(in.readUTF()), in.readUTF(), in.readUTF());
    }
}
