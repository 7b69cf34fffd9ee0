package dev.lamella.js;

import dev.lamella.api.Live;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;
import org.objectweb.asm.Type;

/** Makes the records and enums by which a script declares its settings and its commands' arguments to the runtime, as Java does. */
final class RecordClasses extends ClassLoader {
    /** A type: its class, and its signature with any type arguments. */
    record Shape(Class<?> raw, String signature) {
        static Shape of(Class<?> raw, Shape... arguments) {
            String list = Stream.of(arguments).map(Shape::signature).collect(Collectors.joining());
            return new Shape(
                    raw,
                    list.isEmpty() ? Type.getDescriptor(raw) : "L" + Type.getInternalName(raw) + "<" + list + ">;");
        }
    }

    record Component(String name, Shape shape, List<Class<? extends Annotation>> annotations) {}

    /** A mod asks again at each enable, and must get the same class. */
    private final Map<List<?>, Class<?>> made = new HashMap<>();

    RecordClasses() {
        super(Live.class.getClassLoader());
    }

    static boolean isLegalName(String name) {
        return name.matches("[^.;\\[/<>]+");
    }

    /** Its {@code equals}, {@code hashCode} and {@code toString} are missing: the runtime calls none. */
    Class<? extends Record> recordOf(String role, List<Component> components) {
        return define(role, components, Opcodes.ACC_RECORD, Record.class, (writer, name) -> {
                    Type[] types = components.stream()
                            .map(component -> Type.getType(component.shape().raw()))
                            .toArray(Type[]::new);
                    MethodVisitor constructor = writer.visitMethod(
                            Opcodes.ACC_PUBLIC, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, types), null, null);
                    constructor.visitVarInsn(Opcodes.ALOAD, 0);
                    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Record", "<init>", "()V", false);
                    for (int i = 0, slot = 1; i < types.length; slot += types[i++].getSize()) {
                        addComponent(writer, name, components.get(i), types[i]);
                        constructor.visitVarInsn(Opcodes.ALOAD, 0);
                        constructor.visitVarInsn(types[i].getOpcode(Opcodes.ILOAD), slot);
                        constructor.visitFieldInsn(
                                Opcodes.PUTFIELD, name, components.get(i).name(), types[i].getDescriptor());
                    }
                    end(constructor, Opcodes.RETURN);
                })
                .asSubclass(Record.class);
    }

    private static void addComponent(ClassWriter writer, String owner, Component component, Type type) {
        RecordComponentVisitor declared = writer.visitRecordComponent(
                component.name(), type.getDescriptor(), component.shape().signature());
        component
                .annotations()
                .forEach(annotation -> declared.visitAnnotation(Type.getDescriptor(annotation), true)
                        .visitEnd());
        writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, component.name(), type.getDescriptor(), null, null);
        MethodVisitor accessor =
                writer.visitMethod(Opcodes.ACC_PUBLIC, component.name(), Type.getMethodDescriptor(type), null, null);
        accessor.visitVarInsn(Opcodes.ALOAD, 0);
        accessor.visitFieldInsn(Opcodes.GETFIELD, owner, component.name(), type.getDescriptor());
        end(accessor, type.getOpcode(Opcodes.IRETURN));
    }

    /** The JDK calls {@code values} once, and remembers the constants. */
    Class<?> enumOf(List<String> constants) {
        return define("Choice", constants, Opcodes.ACC_ENUM, Enum.class, (writer, name) -> {
            String nameAndOrdinal = "(Ljava/lang/String;I)V";
            MethodVisitor constructor = writer.visitMethod(Opcodes.ACC_PRIVATE, "<init>", nameAndOrdinal, null, null);
            constructor.visitVarInsn(Opcodes.ALOAD, 0);
            constructor.visitVarInsn(Opcodes.ALOAD, 1);
            constructor.visitVarInsn(Opcodes.ILOAD, 2);
            constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Enum", "<init>", nameAndOrdinal, false);
            end(constructor, Opcodes.RETURN);
            MethodVisitor values = writer.visitMethod(
                    Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "values", "()[L" + name + ";", null, null);
            values.visitLdcInsn(constants.size());
            values.visitTypeInsn(Opcodes.ANEWARRAY, name);
            for (int i = 0; i < constants.size(); i++) {
                values.visitInsn(Opcodes.DUP);
                values.visitLdcInsn(i);
                values.visitTypeInsn(Opcodes.NEW, name);
                values.visitInsn(Opcodes.DUP);
                values.visitLdcInsn(constants.get(i));
                values.visitLdcInsn(i);
                values.visitMethodInsn(Opcodes.INVOKESPECIAL, name, "<init>", nameAndOrdinal, false);
                values.visitInsn(Opcodes.AASTORE);
            }
            end(values, Opcodes.ARETURN);
        });
    }

    private static void end(MethodVisitor method, int returnOpcode) {
        method.visitInsn(returnOpcode);
        method.visitMaxs(0, 0);
    }

    private Class<?> define(
            String role, List<?> parts, int kind, Class<?> superclass, BiConsumer<ClassWriter, String> members) {
        return made.computeIfAbsent(List.of(role, parts), unused -> {
            String name = role + (made.size() + 1);
            var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            writer.visit(
                    Opcodes.V17,
                    Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | kind,
                    name,
                    null,
                    Type.getInternalName(superclass),
                    null);
            members.accept(writer, name);
            byte[] bytes = writer.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        });
    }
}
