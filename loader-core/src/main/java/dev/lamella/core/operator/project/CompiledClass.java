package dev.lamella.core.operator.project;

import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.support.text.BadInput;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What a class file has, and what it needs of others.
 *
 * @param members its fields and methods, each as its name and its descriptor
 * @param classes the classes that it refers to
 * @param uses the fields and methods that it refers to
 */
record CompiledClass(List<String> supertypes, Set<String> members, List<String> classes, List<Use> uses) {
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;

    record Use(String owner, String name, String descriptor) {}

    static CompiledClass read(String file, byte[] bytes) throws BadInput {
        // Eclipse's compiler writes a class in spite of errors, with methods that throw this.
        if (new String(bytes, StandardCharsets.ISO_8859_1).contains("Unresolved compilation problem")) {
            throw new BadInput(file + " was compiled with errors");
        }
        try {
            ClassReader reader = ClassFile.reader(bytes);
            Set<String> members = new HashSet<>();
            // Only a visitor that writes makes the reader go to the file's end.
            reader.accept(
                    new ClassVisitor(Opcodes.ASM9, new ClassWriter(0)) {
                        @Override
                        public FieldVisitor visitField(
                                int access, String name, String descriptor, String signature, Object value) {
                            members.add(name + descriptor);
                            return super.visitField(access, name, descriptor, signature, value);
                        }

                        @Override
                        public MethodVisitor visitMethod(
                                int access, String name, String descriptor, String signature, String[] exceptions) {
                            members.add(name + descriptor);
                            return super.visitMethod(access, name, descriptor, signature, exceptions);
                        }
                    },
                    0);
            List<String> supertypes = Stream.concat(
                            Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
                    .toList();
            return new CompiledClass(supertypes, members, ClassFile.referencedClasses(reader), uses(reader));
        } catch (RuntimeException e) {
            throw new BadInput(file + " is only partly written");
        }
    }

    private static List<Use> uses(ClassReader reader) {
        List<Use> uses = new ArrayList<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int i = 1; i < reader.getItemCount(); i++) {
            int tag = ClassFile.tag(reader, i);
            if (tag >= FIELD && tag <= INTERFACE_METHOD) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(reader.getItem(i) + 2));
                uses.add(new Use(
                        reader.readClass(reader.getItem(i), buffer),
                        reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer)));
            }
        }
        return uses;
    }
}
