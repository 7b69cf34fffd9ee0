package dev.lamella.core.lifecycle.heap;

import dev.lamella.core.lifecycle.heap.DumpedClass.Field;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the HPROF file of a 64-bit JVM. An object is known by its position in the file, which {@link ObjectIndex} finds. */
final class HeapDump {
    static final int CLASS = 0x20;
    static final int INSTANCE = 0x21;
    static final int OBJECT_ARRAY = 0x22;
    static final int ID = 8;
    /** Where the values of an instance or an array of objects begin. */
    static final int VALUES = 25;

    private static final int HEADER = 31;
    private static final int REFERENCE = 2;
    private static final int LONGEST_TEXT = 1000;

    /**
     * An object that the JVM itself holds.
     *
     * @param thread the number of the thread that it is, or on whose stack it lies; else 0
     * @param frame the place of that frame on the stack; negative if it is in none
     */
    record Root(long id, long thread, int frame) {}

    final MappedFile file;
    final Map<Long, DumpedClass> classes = new HashMap<>();
    final List<Root> roots = new ArrayList<>();
    /** The object of each thread, by its number. */
    final Map<Long, Long> threads = new HashMap<>();

    long objects;

    /** The position of a record of each kind, by its id or number. */
    private final Map<Long, Long> symbols = new HashMap<>();

    private final Map<Long, Long> frames = new HashMap<>();
    private final Map<Long, Long> stacks = new HashMap<>();
    private final Map<Long, Long> classesByNumber = new HashMap<>();
    private final Map<Long, String> classNames = new HashMap<>();
    private final List<Long> segments = new ArrayList<>();

    HeapDump(Path path) throws IOException {
        file = MappedFile.read(path);
        if (file.u4(19) != ID) {
            throw new IOException("only the dump of a 64-bit JVM can be read");
        }
        for (long at = HEADER; at < file.size; at += 9 + file.u4(at + 5)) {
            long body = at + 9;
            switch (file.u1(at)) {
                case 0x01 -> symbols.put(file.u8(body), at);
                case 0x02 -> {
                    classesByNumber.put(file.u4(body), file.u8(body + 4));
                    classNames.put(file.u8(body + 4), symbol(body + 16).replace('/', '.'));
                }
                case 0x04 -> frames.put(file.u8(body), body);
                case 0x05 -> stacks.put(file.u4(body + 4), body);
                case 0x0c, 0x1c -> segments.add(at);
                default -> {}
            }
        }
        forEachRecord(this::note);
    }

    private void note(long at) {
        int tag = file.u1(at);
        switch (tag) {
            case CLASS -> classes.put(file.u8(at + 1), readClass(at));
            case 0x02, 0x03 -> roots.add(new Root(file.u8(at + 1), file.u4(at + 9), (int) file.u4(at + 13)));
            case 0x08 -> {
                threads.put(file.u4(at + 9), file.u8(at + 1));
                roots.add(new Root(file.u8(at + 1), file.u4(at + 9), -1));
            }
            case 0x01, 0x04, 0x05, 0x06, 0x07, 0xff -> roots.add(new Root(file.u8(at + 1), 0, -1));
            default -> {}
        }
        objects += isObject(at) ? 1 : 0;
    }

    boolean isObject(long at) {
        return file.u1(at) >> 4 == 2;
    }

    /** Gives the position of each root, class and object. */
    void forEachRecord(LongConsumer visitor) {
        for (long segment : segments) {
            for (long at = segment + 9, end = at + file.u4(segment + 5); at < end; at = after(at)) {
                visitor.accept(at);
            }
        }
    }

    private long after(long at) {
        return switch (file.u1(at)) {
            case INSTANCE -> at + VALUES + file.u4(at + 21);
            case OBJECT_ARRAY -> at + VALUES + ID * length(at);
            case 0x23 -> at + 18 + sizeOf(file.u1(at + 17)) * length(at);
            case CLASS -> readFields(readFields(at + 67, true, new ArrayList<>()), false, new ArrayList<>());
            case 0x05, 0x07, 0xff -> at + 9;
            case 0x04, 0x06 -> at + 13;
            case 0x01, 0x02, 0x03, 0x08 -> at + 17;
            default -> throw new IllegalStateException("the dump has a record of the unknown kind " + file.u1(at));
        };
    }

    private DumpedClass readClass(long at) {
        List<Field> statics = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        // HotSpot leaves the constant pool empty, which comes before these.
        readFields(readFields(at + 67, true, statics), false, fields);
        statics.removeIf(field -> !field.isReference());
        long id = file.u8(at + 1);
        int size = (int) fields.remove(fields.size() - 1).position();
        return new DumpedClass(
                id, classNames.getOrDefault(id, "?"), file.u8(at + 13), file.u8(at + 21), statics, fields, size);
    }

    /** Adds the fields of a list, then one that marks their end, and returns the position after the list. */
    private long readFields(long list, boolean withValues, List<Field> fields) {
        long at = list + 2;
        long size = 0;
        for (int count = file.u2(list); count > 0; count--) {
            int type = file.u1(at + ID);
            fields.add(new Field(symbol(at), type == REFERENCE, withValues ? at + ID + 1 : size));
            size += sizeOf(type);
            at += ID + 1 + (withValues ? sizeOf(type) : 0);
        }
        fields.add(new Field("", false, size));
        return at;
    }

    private static int sizeOf(int type) {
        return type == REFERENCE ? ID : 1 << (type & 3);
    }

    long length(long array) {
        return file.u4(array + 13);
    }

    /** The class of an instance or an array of objects; {@code null} for anything else. */
    @Nullable
    DumpedClass classOf(long at) {
        int tag = file.u1(at);
        return tag == INSTANCE
                ? classes.get(file.u8(at + 13))
                : tag == OBJECT_ARRAY ? classes.get(file.u8(at + 17)) : null;
    }

    /** Where an instance has the field that a class of that name declares; negative if it has none. */
    long field(long instance, String declarer, String name) {
        long values = instance + VALUES;
        for (DumpedClass type = classOf(instance); type != null; type = classes.get(type.superclass())) {
            for (Field field : type.name().equals(declarer) ? type.fields() : List.<Field>of()) {
                if (field.name().equals(name)) {
                    return values + field.position();
                }
            }
            values += type.size();
        }
        return -1;
    }

    /** The text of a string, given the array of its bytes. */
    String text(long string, long bytes) {
        Charset wide =
                ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
        boolean isLatin1 = file.u1(field(string, String.class.getName(), "coder")) == 0;
        return new String(
                file.bytes(bytes + 18, (int) Math.min(length(bytes), LONGEST_TEXT)),
                isLatin1 ? StandardCharsets.ISO_8859_1 : wide);
    }

    /** The class and the method of a root's frame; empty if the dump does not say. */
    String methodOf(Root root) {
        Long stack = stacks.get(root.thread());
        Long frame = stack == null || root.frame() < 0 || root.frame() >= file.u4(stack + 8)
                ? null
                : frames.get(file.u8(stack + 12 + (long) ID * root.frame()));
        return frame == null ? "" : classNames.get(classesByNumber.get(file.u4(frame + 32))) + "." + symbol(frame + ID);
    }

    /** The name whose id stands at that position. */
    private String symbol(long at) {
        Long record = symbols.get(file.u8(at));
        return record == null
                ? "?"
                : new String(
                        file.bytes(record + 17, (int) Math.min(file.u4(record + 5) - ID, LONGEST_TEXT)),
                        StandardCharsets.UTF_8);
    }
}
