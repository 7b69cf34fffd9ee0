package dev.lamella.core.facility.jvm;

import dev.lamella.core.loading.content.ClassFile;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.AbstractExecutorService;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Redirects the calls of one class. It reads the class twice: first to find the methods that have such a call, and how
 * many local variables each uses, then to write them anew. The other methods are copied. No change touches a stack map
 * frame.
 */
final class ClassRewriter extends ClassVisitor {
    private static final String LOOKUP = Type.getDescriptor(Lookup.class);
    private static final String METAFACTORY = Type.getInternalName(LambdaMetafactory.class);

    private final CallMatcher matcher;
    /** The first free local variable of each method that has to change, by its name and descriptor. */
    private final Map<String, Integer> changing = new HashMap<>();

    private String className = "";
    private boolean isInterface;
    /** The superclass, if this is an executor whose objects are to be observed. */
    private @Nullable String executorSuperclass;

    /**
     * The bridge methods. They are written after the class's own methods, since a coverage tool numbers its probes in
     * the order of the methods.
     */
    private final List<Runnable> bridges = new ArrayList<>();

    private ClassRewriter(CallMatcher matcher) {
        super(Opcodes.ASM9);
        this.matcher = matcher;
    }

    /** Returns the rewritten class, or the same array if the class needs no change. */
    static byte[] rewrite(byte[] file, CallMatcher matcher) {
        ClassReader reader = ClassFile.reader(file);
        var rewriter = new ClassRewriter(matcher);
        reader.accept(rewriter, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        if (rewriter.changing.isEmpty()) {
            return file;
        }
        var writer = new ClassWriter(reader, 0);
        rewriter.cv = writer;
        if (CoverageId.IS_NEEDED) {
            // ASM writes attributes in reverse order, so this one ends up last.
            writer.visitAttribute(new CoverageId());
        }
        reader.accept(rewriter, 0);
        byte[] rewritten = writer.toByteArray();
        if (CoverageId.IS_NEEDED) {
            CoverageId.restore(file, rewritten);
        }
        return rewritten;
    }

    @Override
    public void visit(
            int version,
            int access,
            String name,
            @Nullable String generics,
            @Nullable String superclass,
            String[] interfaces) {
        className = name;
        isInterface = (access & Opcodes.ACC_INTERFACE) != 0;
        executorSuperclass = Arrays.asList(interfaces).contains(Redirects.EXECUTOR) ? superclass : null;
        Redirect substitute = matcher.substituteFor(superclass);
        super.visit(
                version,
                access,
                name,
                generics,
                substitute == null ? superclass : substitute.hooksInternalName(),
                interfaces);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String generics, String @Nullable [] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, generics, thrown);
        String method = name + descriptor;
        return cv == null || changing.containsKey(method)
                ? new Calls(next, method, changing.getOrDefault(method, 0))
                : next;
    }

    private final class Calls extends MethodVisitor {
        private final String method;
        private final int firstFreeLocal;
        private int addedLocals;
        private boolean changed;

        Calls(@Nullable MethodVisitor next, String method, int firstFreeLocal) {
            super(Opcodes.ASM9, next);
            this.method = method;
            this.firstFreeLocal = firstFreeLocal;
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            Redirect substitute = opcode == Opcodes.NEW ? matcher.substituteFor(type) : null;
            super.visitTypeInsn(opcode, substitute == null ? type : substitute.hooksInternalName());
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            CallMatcher.Match match = matcher.match(opcode, owner, name, descriptor);
            if (match == null
                    && method.startsWith(Redirect.CONSTRUCTOR)
                    && name.equals(Redirect.CONSTRUCTOR)
                    && owner.equals(executorSuperclass)) {
                match = matcher.match(opcode, Type.getInternalName(AbstractExecutorService.class), name, descriptor);
            }
            if (match == null) {
                super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
                return;
            }
            changed = true;
            String hooks = match.row().hooksInternalName();
            switch (match.row().kind()) {
                case REPLACE -> callWithLookup(Opcodes.INVOKESTATIC, hooks, name, match.hook());
                case SUBSTITUTE -> callWithLookup(opcode, hooks, name, "(" + LOOKUP + ")V");
                case OBSERVE -> {
                    if (name.equals(Redirect.CONSTRUCTOR)) {
                        duplicateReceiver(Type.getArgumentTypes(descriptor));
                    }
                    super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
                    if (!name.equals(Redirect.CONSTRUCTOR)) {
                        super.visitInsn(Opcodes.DUP);
                    }
                    callWithLookup(Opcodes.INVOKESTATIC, hooks, "made", "(Ljava/lang/Object;" + LOOKUP + ")V");
                }
            }
        }

        /** The {@code Lookup} tells a hook whose code is calling, and lets it make a call as that code. */
        private void callWithLookup(int opcode, String owner, String name, String descriptor) {
            super.visitMethodInsn(
                    Opcodes.INVOKESTATIC, Type.getInternalName(MethodHandles.class), "lookup", "()" + LOOKUP, false);
            super.visitMethodInsn(opcode, owner, name, descriptor, false);
        }

        /**
         * Duplicates the object that is being constructed. It is below the arguments on the operand stack, so the
         * arguments are first moved into new local variables.
         */
        private void duplicateReceiver(Type[] arguments) {
            int local = firstFreeLocal;
            for (int i = arguments.length - 1; i >= 0; i--) {
                super.visitVarInsn(arguments[i].getOpcode(Opcodes.ISTORE), local);
                local += arguments[i].getSize();
            }
            addedLocals = Math.max(addedLocals, local - firstFreeLocal);
            super.visitInsn(Opcodes.DUP);
            for (Type argument : arguments) {
                local -= argument.getSize();
                super.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), local);
            }
        }

        /** A method reference such as {@code Thread::new} gets a method of this class that makes the call. */
        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            if (bootstrap.getOwner().equals(METAFACTORY)
                    && bootstrap.getName().equals("metafactory")
                    && arguments[1] instanceof Handle target
                    && matcher.match(ClassFile.opcodeOf(target), target.getOwner(), target.getName(), target.getDesc())
                            != null) {
                changed = true;
                arguments[1] = cv == null ? target : planBridge(target, Type.getArgumentTypes(descriptor));
            }
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            if (changed) {
                changing.put(method, locals);
            }
            super.visitMaxs(stack + 2, locals + addedLocals);
        }
    }

    @Override
    public void visitEnd() {
        bridges.forEach(Runnable::run);
        super.visitEnd();
    }

    private Handle planBridge(Handle target, Type[] captured) {
        boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
            parameters.add(0, captured.length > 0 ? captured[0] : owner);
        }
        Type result = constructs ? owner : Type.getReturnType(target.getDesc());
        var bridge = new Handle(
                Opcodes.H_INVOKESTATIC,
                className,
                "lambda$redirected$" + bridges.size(),
                Type.getMethodDescriptor(result, parameters.toArray(Type[]::new)),
                isInterface);
        bridges.add(() -> writeBridge(bridge, target));
        return bridge;
    }

    private void writeBridge(Handle bridge, Handle target) {
        Type[] parameters = Type.getArgumentTypes(bridge.getDesc());
        int locals = Arrays.stream(parameters).mapToInt(Type::getSize).sum();
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        var code = new Calls(
                super.visitMethod(access, bridge.getName(), bridge.getDesc(), null, null), bridge.getName(), locals);
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            code.visitTypeInsn(Opcodes.NEW, target.getOwner());
            code.visitInsn(Opcodes.DUP);
        }
        int local = 0;
        for (Type parameter : parameters) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), local);
            local += parameter.getSize();
        }
        code.visitMethodInsn(
                ClassFile.opcodeOf(target),
                target.getOwner(),
                target.getName(),
                target.getDesc(),
                target.isInterface());
        code.visitInsn(Type.getReturnType(bridge.getDesc()).getOpcode(Opcodes.IRETURN));
        code.visitMaxs(locals + 2, locals);
    }
}
