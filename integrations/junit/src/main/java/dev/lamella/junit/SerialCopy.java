package dev.lamella.junit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Copies an exception or a JDK collection into another loader's classes. Serialization needs no constructor, and keeps the class. */
final class SerialCopy {
    private SerialCopy() {}

    /** Stands in the stream for an object that is carried in another way. */
    private record Slot(int index) implements Serializable {}

    /** {@code carry} gets each record inside, and each object that cannot be serialized. */
    static Object of(Object value, ClassLoader to, UnaryOperator<Object> carry)
            throws IOException, ClassNotFoundException {
        List<Object> slots = new ArrayList<>();
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object inner) {
                if (inner instanceof Serializable
                        && !(inner instanceof Record)
                        && !Proxy.isProxyClass(inner.getClass())) {
                    return inner;
                }
                slots.add(inner);
                return new Slot(slots.size() - 1);
            }
        }) {
            out.writeObject(value);
        }
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
                try {
                    return type.getName().equals(Slot.class.getName())
                            ? Slot.class
                            : Class.forName(type.getName(), false, to);
                } catch (ClassNotFoundException onlyTheTestHasIt) {
                    return super.resolveClass(type);
                }
            }

            @Override
            protected Object resolveObject(Object inner) {
                return inner instanceof Slot slot ? carry.apply(slots.get(slot.index())) : inner;
            }
        }) {
            return in.readObject();
        }
    }
}
