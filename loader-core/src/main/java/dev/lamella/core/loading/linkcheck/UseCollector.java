package dev.lamella.core.loading.linkcheck;

import dev.lamella.core.loading.content.ClassFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Lists the uses in the code of one method, but for those of {@code java.*}. */
final class UseCollector extends MethodVisitor {
    private static final List<Class<?>> ERRORS = List.of(
            LinkageError.class,
            NoClassDefFoundError.class,
            IncompatibleClassChangeError.class,
            NoSuchFieldError.class,
            NoSuchMethodError.class,
            IllegalAccessError.class,
            InstantiationError.class,
            AbstractMethodError.class);

    /** A {@code try} block that catches a linkage error, as a {@code switch} over an enum has for each constant. */
    private record Guard(Label start, Label end, Class<?> error) {}

    private final List<Use> uses;
    private final List<Guard> guards = new ArrayList<>();
    /** The classes of the objects that have been allocated and await their constructor. */
    private final Deque<String> allocated = new ArrayDeque<>();

    private Use.Site site;

    UseCollector(String method, List<Use> uses) {
        super(Opcodes.ASM9);
        this.uses = uses;
        this.site = new Use.Site(method, List.of());
    }

    /** The classes that a type names: itself, an array's elements, or a method's parameters and result. */
    static List<String> classesIn(String descriptor) {
        List<String> names = new ArrayList<>();
        for (int start = descriptor.indexOf('L'); start >= 0; ) {
            int end = descriptor.indexOf(';', start);
            names.add(descriptor.substring(start + 1, end));
            start = descriptor.indexOf('L', end);
        }
        return names;
    }

    static boolean isJava(String className) {
        return className.startsWith("java/");
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        if (type != null) {
            addClass(type);
            for (Class<?> error : ERRORS) {
                if (type.endsWith("Error") && type.equals(Type.getInternalName(error))) {
                    guards.add(new Guard(start, end, error));
                }
            }
        }
    }

    @Override
    public void visitLabel(Label label) {
        for (Guard guard : guards) {
            if (label.equals(guard.start()) || label.equals(guard.end())) {
                List<Class<?>> caught = new ArrayList<>(site.caught());
                if (label.equals(guard.start())) {
                    caught.add(guard.error());
                } else {
                    caught.remove(guard.error());
                }
                site = new Use.Site(site.method(), caught);
            }
        }
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        if (opcode == Opcodes.NEW) {
            allocated.push(type);
        } else {
            addClass(type);
        }
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        addClassesIn(descriptor);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        addMember(opcode, owner, name, descriptor, false);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
        boolean creates = name.equals("<init>") && allocated.remove(owner);
        addMember(creates ? Opcodes.NEW : opcode, owner, name, descriptor, onInterface);
    }

    @Override
    public void visitLdcInsn(Object constant) {
        if (constant instanceof Type type) {
            addClassesIn(type.getDescriptor());
        } else if (constant instanceof Handle handle) {
            int opcode = handle.getTag() == Opcodes.H_NEWINVOKESPECIAL ? Opcodes.NEW : ClassFile.opcodeOf(handle);
            addMember(opcode, handle.getOwner(), handle.getName(), handle.getDesc(), handle.isInterface());
            addClassesIn(handle.getDesc());
        } else if (constant instanceof ConstantDynamic dynamic) {
            addClassesIn(dynamic.getDescriptor());
            visitLdcInsn(dynamic.getBootstrapMethod());
            for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
                visitLdcInsn(dynamic.getBootstrapMethodArgument(i));
            }
        }
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        addClassesIn(descriptor);
        visitLdcInsn(bootstrap);
        for (Object argument : arguments) {
            visitLdcInsn(argument);
        }
        if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            addLambda(name, Type.getReturnType(descriptor), arguments);
        }
    }

    /** The first argument is the method's type. From the fourth on come marker interfaces and the bridges' types. */
    private void addLambda(String name, Type implemented, Object[] arguments) {
        List<Type> interfaces = new ArrayList<>(List.of(implemented));
        List<Signature> methods = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            if ((i == 0 || i > 2) && arguments[i] instanceof Type type) {
                if (type.getSort() == Type.METHOD) {
                    methods.add(new Signature(name, type.getDescriptor()));
                } else {
                    interfaces.add(type);
                }
            }
        }
        for (Type type : interfaces) {
            if (!isJava(type.getInternalName())) {
                uses.add(new Use.OfLambda(type.getInternalName(), methods, site));
            }
        }
    }

    private void addMember(int opcode, String owner, String name, String descriptor, boolean onInterface) {
        if (owner.startsWith("[")) {
            // An array has the same methods whatever its elements are.
            addClassesIn(owner);
        } else if (!isJava(owner)) {
            uses.add(new Use.OfMember(owner, new Signature(name, descriptor), opcode, onInterface, site));
        }
    }

    private void addClassesIn(String descriptor) {
        for (String name : classesIn(descriptor)) {
            addClass(name);
        }
    }

    private void addClass(String name) {
        if (name.startsWith("[")) {
            addClassesIn(name);
        } else if (!isJava(name)) {
            uses.add(new Use.OfClass(name, site));
        }
    }
}
