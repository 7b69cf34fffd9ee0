package dev.lamella.benchmark.generate;

import com.google.common.collect.ImmutableSet;
import com.google.gson.JsonParser;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The libraries that mods carry. */
final class Libraries {
    private static final int REAL_ONES = 3;
    private static final int BULKY_JARS = 10;
    private static final long BULKY_JAR_BYTES = 10_000_000;
    private static final int FILLER_BYTES = 8_000;
    static final String ECHO = "(Ljava/lang/String;)Ljava/lang/String;";

    private final Path realJars;
    private final Path bulkyJars;

    Libraries(Path realJars, Path bulkyJars) {
        this.realJars = realJars;
        this.bulkyJars = bulkyJars;
    }

    RealHome realHome() {
        return new RealHome(realJars, bulkyJars.resolveSibling("uses"));
    }

    /** One of three in turn. */
    Library real(int index) {
        try {
            return switch (index % REAL_ONES) {
                case 0 -> real("com.google.gson", JsonParser.class.getMethod("parseString", String.class), "gson");
                case 1 ->
                    real(
                            "org.apache.commons.lang3",
                            StringUtils.class.getMethod("reverse", String.class),
                            "commons-lang3");
                default ->
                    real(
                            "com.google.common",
                            ImmutableSet.class.getMethod("of", Object.class),
                            "guava",
                            "failureaccess");
            };
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Library real(String module, Method method, String... artifacts) throws ReflectiveOperationException {
        return new Library(
                module,
                Arrays.stream(artifacts)
                        .map(artifact -> realJars.resolve(artifact + ".jar"))
                        .toList(),
                Type.getInternalName(method.getDeclaringClass()),
                method.getName(),
                Type.getMethodDescriptor(method),
                String.valueOf(method.invoke(null, Library.QUESTION)));
    }

    /** Plain jars of generated classes, which inflate to about twice their size as real ones do. */
    List<Library> bulky() throws IOException {
        List<Library> libraries = new ArrayList<>();
        for (char letter = 'a'; letter < 'a' + BULKY_JARS; letter++) {
            String name = "bulk" + letter;
            Path jar = Files.createDirectories(bulkyJars).resolve(name + ".jar");
            if (Files.notExists(jar)) {
                Files.move(writeBulky(name), jar);
            }
            libraries.add(new Library(name, List.of(jar), name + "/C0", "echo", ECHO, Library.QUESTION));
        }
        return libraries;
    }

    private Path writeBulky(String name) throws IOException {
        Path draft = bulkyJars.resolve("draft");
        var random = new Random(name.hashCode());
        byte[] filler = new byte[FILLER_BYTES];
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (int i = 0; Files.size(draft) < BULKY_JAR_BYTES; i++) {
                random.nextBytes(filler);
                ClassWriter type = ModClasses.newClass(name + "/C" + i, "java/lang/Object");
                type.visitField(
                        Opcodes.ACC_STATIC | Opcodes.ACC_FINAL,
                        "FILLER",
                        "Ljava/lang/String;",
                        null,
                        HexFormat.of().formatHex(filler));
                MethodVisitor echo =
                        type.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "echo", ECHO, null, null);
                echo.visitVarInsn(Opcodes.ALOAD, 0);
                ModClasses.end(echo, Opcodes.ARETURN);
                zip.putNextEntry(new ZipEntry(name + "/C" + i + ".class"));
                zip.write(type.toByteArray());
            }
        }
        return draft;
    }
}
