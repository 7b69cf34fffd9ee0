package dev.lamella.core.facility.service;

import dev.lamella.core.loading.layer.ModLayer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates the class of the handles for one service interface. A {@link java.lang.reflect.Proxy} would box each call's
 * arguments and wrap some of its exceptions. Each method is, with the one field of the handle:
 *
 * <pre>{@code
 * var call = enter.get();
 * try { result = call.apply(((T) call.get()).method(arguments), declaredAsStage); } catch (Throwable e) { call.accept(e); throw e; }
 * call.run();
 * return result;
 * }</pre>
 *
 * <p>{@code apply} is left out where the result cannot be a future. The class names only types of the JDK and of the interface, so it needs no access to the runtime.
 */
final class HandleClass {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type ENTER = Type.getType(Supplier.class);
    private static final Type LEAVE = Type.getType(Runnable.class);
    private static final String TO_STRING = "toString()Ljava/lang/String;";
    /** A handle is equal only to itself, whatever the interface says. */
    private static final Set<String> OF_THE_HANDLE = Set.of("equals(Ljava/lang/Object;)Z", "hashCode()I");

    private final Class<?> type;
    private final String name;
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

    private HandleClass(Class<?> type) {
        this.type = type;
        this.name = "dev/lamella/handle/" + type.getSimpleName() + "Handle";
    }

    /** The constructor, which takes {@code enter}; empty if no class of ours can implement the type. */
    static Optional<Constructor<?>> generate(Class<?> type) {
        if (!type.isInterface() || type.isSealed() || !Modifier.isPublic(type.getModifiers())) {
            return Optional.empty();
        }
        var loader = new Loader(type.getClassLoader());
        ModLayer.export(type, loader.getUnnamedModule());
        if (!type.getModule().isExported(type.getPackageName(), loader.getUnnamedModule())) {
            return Optional.empty();
        }
        try {
            return Optional.of(loader.define(new HandleClass(type).write()).getConstructors()[0]);
        } catch (NoClassDefFoundError ofAnAbsentOptionalMod) {
            // The JDK lists an interface's methods only if it can load every type that they name.
            return Optional.empty();
        }
    }

    private byte[] write() {
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER;
        writer.visit(
                Opcodes.V17, access, name, null, OBJECT.getInternalName(), new String[] {Type.getInternalName(type)});
        writeConstructor();
        Set<String> written = new HashSet<>(OF_THE_HANDLE);
        for (Method method : type.getMethods()) {
            String descriptor = Type.getMethodDescriptor(method);
            if (!Modifier.isStatic(method.getModifiers()) && written.add(method.getName() + descriptor)) {
                writeCall(method.getName(), descriptor, method.getReturnType());
            }
        }
        if (written.add(TO_STRING)) {
            writeToString();
        }
        return writer.toByteArray();
    }

    private void writeConstructor() {
        String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, ENTER);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", descriptor, null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT.getInternalName(), "<init>", "()V", false);
        writeField(code, "enter", ENTER, 1);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    private void writeField(MethodVisitor constructor, String field, Type fieldType, int parameter) {
        writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, field, fieldType.getDescriptor(), null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitVarInsn(Opcodes.ALOAD, parameter);
        constructor.visitFieldInsn(Opcodes.PUTFIELD, name, field, fieldType.getDescriptor());
    }

    private void writeCall(String method, String descriptor, Class<?> result) {
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, method, descriptor, null, null);
        int call = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        var entered = new Label();
        var returned = new Label();
        var threw = new Label();
        code.visitTryCatchBlock(entered, returned, threw, null);
        callField(code, "enter", ENTER, "get", "()Ljava/lang/Object;");
        code.visitVarInsn(Opcodes.ASTORE, call);
        code.visitLabel(entered);
        boolean mayBeFuture = result.isAssignableFrom(CompletableFuture.class);
        if (mayBeFuture) {
            code.visitVarInsn(Opcodes.ALOAD, call);
        }
        code.visitVarInsn(Opcodes.ALOAD, call);
        code.visitMethodInsn(Opcodes.INVOKEINTERFACE, ENTER.getInternalName(), "get", "()Ljava/lang/Object;", true);
        code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(type));
        int slot = 1;
        for (Type argument : Type.getArgumentTypes(descriptor)) {
            code.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
            slot += argument.getSize();
        }
        code.visitMethodInsn(Opcodes.INVOKEINTERFACE, Type.getInternalName(type), method, descriptor, true);
        if (mayBeFuture) {
            String declaredAsStage = result == CompletionStage.class ? "TRUE" : "FALSE";
            code.visitFieldInsn(Opcodes.GETSTATIC, "java/lang/Boolean", declaredAsStage, "Ljava/lang/Boolean;");
            String apply = Type.getMethodDescriptor(OBJECT, OBJECT, OBJECT);
            code.visitMethodInsn(Opcodes.INVOKEINTERFACE, "java/util/function/BiFunction", "apply", apply, true);
            code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(result));
        }
        code.visitLabel(returned);
        leave(code, call);
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
        code.visitLabel(threw);
        Object[] locals = new Object[call + 1];
        Arrays.fill(locals, Opcodes.TOP);
        locals[call] = OBJECT.getInternalName();
        code.visitFrame(Opcodes.F_FULL, locals.length, locals, 1, new Object[] {Type.getInternalName(Throwable.class)});
        code.visitInsn(Opcodes.DUP);
        code.visitVarInsn(Opcodes.ALOAD, call);
        code.visitInsn(Opcodes.SWAP);
        code.visitMethodInsn(
                Opcodes.INVOKEINTERFACE, "java/util/function/Consumer", "accept", "(Ljava/lang/Object;)V", true);
        code.visitInsn(Opcodes.ATHROW);
        code.visitMaxs(0, 0);
    }

    private static void leave(MethodVisitor code, int call) {
        code.visitVarInsn(Opcodes.ALOAD, call);
        code.visitMethodInsn(Opcodes.INVOKEINTERFACE, LEAVE.getInternalName(), "run", "()V", true);
    }

    /** Describes the handle without a call into the mod, so that it can be logged at any time. */
    private void writeToString() {
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, "toString", "()Ljava/lang/String;", null, null);
        callField(code, "enter", ENTER, "toString", "()Ljava/lang/String;");
        code.visitInsn(Opcodes.ARETURN);
        code.visitMaxs(0, 0);
    }

    private void callField(MethodVisitor code, String field, Type fieldType, String method, String descriptor) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, name, field, fieldType.getDescriptor());
        code.visitMethodInsn(Opcodes.INVOKEINTERFACE, fieldType.getInternalName(), method, descriptor, true);
    }

    /** Holds one class of handles, and sees what the interface sees. */
    private static final class Loader extends ClassLoader {
        Loader(@Nullable ClassLoader parent) {
            super(parent);
        }

        /** Its domain names no loader: on Java 17 each new thread keeps the domains on its maker's stack. */
        Class<?> define(byte[] bytes) {
            var domain =
                    new ProtectionDomain(HandleClass.class.getProtectionDomain().getCodeSource(), null);
            return defineClass(null, bytes, 0, bytes.length, domain);
        }
    }
}
