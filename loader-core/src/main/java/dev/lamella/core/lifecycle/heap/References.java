package dev.lamella.core.lifecycle.heap;

import dev.lamella.core.lifecycle.heap.DumpedClass.Field;
import org.jspecify.annotations.Nullable;

/**
 * Lists what an object of a dump keeps alive. That is what its fields and elements refer to. In addition, an object
 * keeps its class alive, and a class keeps its loader alive.
 */
final class References {
    /**
     * {@code field} is {@code null} if the reference is not a field. For an array element, {@code declarer} is
     * {@code null} too.
     */
    interface Visitor {
        void visit(long id, boolean soft, @Nullable DumpedClass declarer, @Nullable Field field);
    }

    private final HeapDump heap;

    References(HeapDump heap) {
        this.heap = heap;
    }

    void forEach(long at, Visitor visitor) {
        MappedFile file = heap.file;
        DumpedClass type = file.u1(at) == HeapDump.CLASS ? heap.classes.get(file.u8(at + 1)) : heap.classOf(at);
        if (type == null) {
            return;
        }
        switch (file.u1(at)) {
            case HeapDump.CLASS -> {
                type.statics().forEach(field -> visitor.visit(file.u8(field.position()), false, type, field));
                visitor.visit(type.superclass(), false, type, null);
                visitor.visit(type.loader(), false, type, null);
                return;
            }
            case HeapDump.INSTANCE -> forEachField(at, type, visitor);
            default -> {
                for (long i = 0, length = heap.length(at); i < length; i++) {
                    visitor.visit(file.u8(at + HeapDump.VALUES + i * HeapDump.ID), false, null, null);
                }
            }
        }
        visitor.visit(type.id(), false, type, null);
    }

    private void forEachField(long instance, DumpedClass own, Visitor visitor) {
        long values = instance + HeapDump.VALUES;
        boolean soft = false;
        for (DumpedClass type = own; type != null; type = heap.classes.get(type.superclass())) {
            soft |= type.name().equals("java.lang.ref.SoftReference");
            boolean isReference = type.name().equals("java.lang.ref.Reference");
            for (Field field : type.fields()) {
                boolean isReferent = isReference && field.name().equals("referent");
                // The collector links the references that it has found through "discovered".
                if (field.isReference()
                        && (isReferent ? soft : !(isReference && field.name().equals("discovered")))) {
                    visitor.visit(heap.file.u8(values + field.position()), isReferent, type, field);
                }
            }
            values += type.size();
        }
    }
}
