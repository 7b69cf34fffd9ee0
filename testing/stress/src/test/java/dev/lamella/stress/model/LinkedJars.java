package dev.lamella.stress.model;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.lamella.stress.Puppets;
import dev.lamella.testkit.TestJar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Puppets' jars with one more exported class, whose method is there, is missing or calls the engine's. */
final class LinkedJars {
    private LinkedJars() {}

    static TestJar of(Spec spec) {
        var jar = new TestJar().resource(contract(spec.name()) + ".class", contractClass(spec));
        try (var puppet = new ZipInputStream(new ByteArrayInputStream(Puppets.jar(spec.name())))) {
            for (ZipEntry entry; (entry = puppet.getNextEntry()) != null; ) {
                jar.resource(entry.getName(), puppet.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return jar;
    }

    private static byte[] contractClass(Spec spec) {
        var type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(V17, ACC_PUBLIC, contract(spec.name()), null, "java/lang/Object", null);
        if (spec.link() != Spec.Link.LACKS_METHOD) {
            MethodVisitor code = type.visitMethod(ACC_PUBLIC | ACC_STATIC, "work", "()V", null, null);
            if (spec.link() == Spec.Link.CALLS_ENGINE) {
                code.visitMethodInsn(INVOKESTATIC, contract(Puppets.ENGINE), "work", "()V", false);
            }
            code.visitInsn(RETURN);
            code.visitMaxs(0, 0);
        }
        return type.toByteArray();
    }

    private static String contract(String mod) {
        return "puppet/" + mod + "/Contract";
    }
}
