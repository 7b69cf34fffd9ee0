package dev.lamella.core.loading.linkcheck;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What a class declares and, if its code was read, what it uses. */
final class ClassBody extends ClassVisitor {
    /** The access flags of each field and method. */
    final Map<Signature, Integer> members = new LinkedHashMap<>();

    final List<Use> uses = new ArrayList<>();
    final boolean hasCode;
    boolean sealed;

    ClassBody(ClassReader reader, boolean withCode) {
        super(Opcodes.ASM9);
        hasCode = withCode;
        reader.accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }

    @Override
    public void visitPermittedSubclass(String subclass) {
        sealed = true;
    }

    @Override
    public @Nullable FieldVisitor visitField(
            int access, String name, String descriptor, @Nullable String generics, @Nullable Object value) {
        members.put(new Signature(name, descriptor), access);
        return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String generics, String @Nullable [] thrown) {
        members.put(new Signature(name, descriptor), access);
        return hasCode ? new UseCollector(name, uses) : null;
    }
}
