package dev.lamella.benchmark.generate;

import static org.objectweb.asm.Opcodes.ACC_MANDATED;
import static org.objectweb.asm.Opcodes.ACC_MODULE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.lamella.benchmark.host.Host;
import java.util.LinkedHashMap;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.ModuleVisitor;

/** A mod's 20 classes, written as bytecode because javac would take minutes: an entry, an exported class and parts. */
final class ModClasses {
    private static final int PARTS = 18;
    private static final int METHODS_OF_A_PART = 8;
    private static final String OBJECT = "java/lang/Object";
    private static final String STRING = "Ljava/lang/String;";
    private static final String API = "dev/lamella/api/";

    private ModClasses() {}

    /** The class files by their names in a jar. */
    static Map<String, byte[]> of(ModSpec mod, Format format) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        if (format == Format.LAMELLA) {
            files.put("module-info.class", moduleInfo(mod));
        }
        files.put(mod.name() + "/Entry.class", entry(mod, format));
        ClassWriter api = newClass(api(mod.name()), OBJECT);
        api.visitField(ACC_PUBLIC | ACC_STATIC, "value", "I", null, null);
        MethodVisitor value = api.visitMethod(ACC_PUBLIC | ACC_STATIC, "value", "()I", null, null);
        value.visitFieldInsn(GETSTATIC, api(mod.name()), "value", "I");
        end(value, IRETURN);
        files.put(api(mod.name()) + ".class", api.toByteArray());
        for (int part = 0; part < PARTS; part++) {
            files.put(mod.name() + "/Part" + part + ".class", part(mod, part));
        }
        return files;
    }

    private static byte[] part(ModSpec mod, int part) {
        ClassWriter type = newClass(mod.name() + "/Part" + part, OBJECT);
        for (int i = 0; i < METHODS_OF_A_PART; i++) {
            MethodVisitor code = type.visitMethod(ACC_PUBLIC | ACC_STATIC, "step" + i, "(I)I", null, null);
            code.visitVarInsn(ILOAD, 0);
            mixIn(code, () -> code.visitLdcInsn(part));
            end(code, IRETURN);
        }
        return type.toByteArray();
    }

    private static byte[] entry(ModSpec mod, Format format) {
        String name = mod.name() + "/Entry";
        ClassWriter type = switch (format) {
            case LAMELLA ->
                mod.last()
                        ? newClass(name, OBJECT, API + "ModEntry", API + "CommandHandler")
                        : newClass(name, OBJECT, API + "ModEntry");
            case PF4J -> newClass(name, "org/pf4j/Plugin");
            case OSGI -> newClass(name, OBJECT, "org/osgi/framework/BundleActivator");
            case FLAT -> newClass(name, OBJECT, "java/lang/Runnable");
        };
        MethodVisitor start = switch (format) {
            case LAMELLA -> method(type, "onEnable", "(L" + API + "ModContext;)V");
            case PF4J -> method(type, "start", "()V");
            case OSGI -> method(type, "start", "(Lorg/osgi/framework/BundleContext;)V");
            case FLAT -> method(type, "run", "()V");
        };
        work(mod, start);
        if (format == Format.LAMELLA && mod.last()) {
            checksumCommand(type, start);
        } else if (format == Format.OSGI) {
            end(method(type, "stop", "(Lorg/osgi/framework/BundleContext;)V"), RETURN);
        }
        end(start, RETURN);
        return type.toByteArray();
    }

    /** Computes {@link ModSpec#value()}, keeps it for the dependents, and adds it to the checksum. */
    private static void work(ModSpec mod, MethodVisitor code) {
        code.visitLdcInsn(Host.CHECKSUM);
        code.visitLdcInsn(mod.seed());
        for (int part = 0; part < ModSpec.PARTS_USED; part++) {
            call(code, mod.name() + "/Part" + part, "step0", "(I)I");
        }
        for (String dependency : mod.dependencies()) {
            mixIn(code, () -> call(code, api(dependency), "value", "()I"));
        }
        for (Library library : mod.libraries()) {
            mixIn(code, () -> {
                code.visitLdcInsn(Library.QUESTION);
                call(code, library.owner(), library.method(), library.descriptor());
                call(code, "java/lang/String", "valueOf", "(Ljava/lang/Object;)" + STRING);
                code.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "hashCode", "()I", false);
            });
        }
        code.visitInsn(DUP);
        code.visitFieldInsn(PUTSTATIC, api(mod.name()), "value", "I");
        code.visitInsn(I2L);
        // Mods may start in parallel, and all have this one string.
        code.visitLdcInsn(Host.CHECKSUM);
        code.visitInsn(MONITORENTER);
        code.visitLdcInsn(Host.CHECKSUM);
        code.visitLdcInsn(0L);
        call(code, "java/lang/Long", "getLong", "(" + STRING + "J)Ljava/lang/Long;");
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
        code.visitInsn(LADD);
        call(code, "java/lang/Long", "toString", "(J)" + STRING);
        call(code, "java/lang/System", "setProperty", "(" + STRING + STRING + ")" + STRING);
        code.visitInsn(POP);
        code.visitLdcInsn(Host.CHECKSUM);
        code.visitInsn(MONITOREXIT);
    }

    /** {@code lamella run} has no host of ours to answer {@code checksum}, so one mod does. */
    private static void checksumCommand(ClassWriter type, MethodVisitor start) {
        start.visitVarInsn(ALOAD, 1);
        start.visitMethodInsn(INVOKEINTERFACE, API + "ModContext", "commands", "()L" + API + "Commands;", true);
        start.visitLdcInsn("checksum");
        start.visitLdcInsn("Shows the sum of the mods' values");
        start.visitVarInsn(ALOAD, 0);
        String register = "(" + STRING + STRING + "L" + API + "CommandHandler;)L" + API + "Registration;";
        start.visitMethodInsn(INVOKEINTERFACE, API + "Commands", "register", register, true);
        start.visitInsn(POP);
        MethodVisitor run = method(type, "run", "(Ljava/util/List;)" + STRING);
        run.visitLdcInsn(Host.CHECKSUM);
        call(run, "java/lang/System", "getProperty", "(" + STRING + ")" + STRING);
        end(run, ARETURN);
    }

    private static byte[] moduleInfo(ModSpec mod) {
        var type = new ClassWriter(0);
        type.visit(V17, ACC_MODULE, "module-info", null, null, null);
        ModuleVisitor module = type.visitModule(mod.name(), 0, null);
        module.visitPackage(mod.name());
        module.visitPackage(mod.name() + "/api");
        module.visitRequire("java.base", ACC_MANDATED, null);
        module.visitRequire("dev.lamella.api", 0, null);
        mod.dependencies().forEach(dependency -> module.visitRequire(dependency, 0, null));
        mod.libraries().forEach(library -> module.visitRequire(library.module(), 0, null));
        module.visitExport(mod.name() + "/api", 0);
        module.visitProvide(API + "ModEntry", mod.name() + "/Entry");
        return type.toByteArray();
    }

    /** A public class with a public constructor. */
    static ClassWriter newClass(String name, String superclass, String... interfaces) {
        var type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(V17, ACC_PUBLIC | ACC_SUPER, name, null, superclass, interfaces);
        MethodVisitor constructor = method(type, "<init>", "()V");
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, superclass, "<init>", "()V", false);
        end(constructor, RETURN);
        return type;
    }

    static void end(MethodVisitor code, int returnInstruction) {
        code.visitInsn(returnInstruction);
        code.visitMaxs(0, 0);
    }

    /** Multiplies the number on the stack, and adds the one that {@code term} pushes. */
    private static void mixIn(MethodVisitor code, Runnable term) {
        code.visitLdcInsn(ModSpec.FACTOR);
        code.visitInsn(IMUL);
        term.run();
        code.visitInsn(IADD);
    }

    private static MethodVisitor method(ClassWriter type, String name, String descriptor) {
        return type.visitMethod(ACC_PUBLIC, name, descriptor, null, null);
    }

    private static void call(MethodVisitor code, String owner, String name, String descriptor) {
        code.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
    }

    private static String api(String mod) {
        return mod + "/api/Api";
    }
}
