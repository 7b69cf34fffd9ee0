package dev.lamella.core.loading.content;

import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads what the runtime must know of a class file before there is a layer to load it in. */
public final class ClassFile {
    public static final int CONSTANT_CLASS = 7;
    private static final int RELEASE_OFFSET = 44;

    private ClassFile() {}

    /** A reader for a class of any Java release. It throws whatever a damaged file happens to cause. */
    public static ClassReader reader(byte[] bytes) {
        // ASM refuses the version of a JDK that is newer than itself, whatever the file holds.
        byte[] copy = bytes.clone();
        copy[7] = (byte) Math.min(copy[7], Opcodes.V25);
        var reader = new ClassReader(copy);
        copy[7] = bytes[7];
        return reader;
    }

    /** The Java release that the start of a file asks for, or 0 if it is no class file. */
    static int release(byte[] start, int length) {
        boolean isClass = length >= 8 && start[0] == (byte) 0xca && start[1] == (byte) 0xfe;
        return isClass ? ((start[6] & 0xff) << 8 | (start[7] & 0xff)) - RELEASE_OFFSET : 0;
    }

    /** What {@code question} says of each readable class of a jar whose constants have the text, such as a method's name. */
    public static <T> List<T> mentioning(ModContent content, String text, Function<ClassReader, T> question) {
        List<T> answers = new ArrayList<>();
        for (String file : new TreeSet<>(content.classFiles())) {
            try {
                byte[] bytes = content.read(file);
                if (mentions(bytes, text)) {
                    answers.add(question.apply(reader(bytes)));
                }
            } catch (IOException | RuntimeException e) {
                // Not a class that the JVM would load either.
            }
        }
        return answers;
    }

    /** Whether a package has annotations that show at run time. Many a build writes a {@code package-info} that has none. */
    public static boolean annotatesPackage(ModContent content, String packageName) {
        String file = ModContent.fileOfClass(packageName + ".package-info");
        try {
            return content.has(file) && mentions(content.read(file), "RuntimeVisibleAnnotations");
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean mentions(byte[] file, String text) {
        return new String(file, StandardCharsets.ISO_8859_1).contains(text);
    }

    /** The tag of a constant; 0 for the empty slot after a long or a double. */
    public static int tag(ClassReader reader, int index) {
        int at = reader.getItem(index);
        return at == 0 ? 0 : reader.readByte(at - 1);
    }

    /** The internal name of every class that a class refers to. */
    public static List<String> referencedClasses(ClassReader reader) {
        List<String> names = new ArrayList<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int i = 1; i < reader.getItemCount(); i++) {
            if (tag(reader, i) == CONSTANT_CLASS) {
                names.add(Objects.requireNonNull(reader.readUTF8(reader.getItem(i), buffer)));
            }
        }
        return names;
    }

    /** The annotations of a class by their names, each with the values of its elements; an annotation among those is its {@link Type}. */
    public static Map<String, List<Object>> annotations(ClassReader reader) {
        Map<String, List<Object>> found = new HashMap<>();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                        List<Object> values = new ArrayList<>();
                        found.put(Type.getType(descriptor).getClassName(), values);
                        return new AnnotationVisitor(Opcodes.ASM9) {
                            @Override
                            public void visit(String element, Object value) {
                                values.add(value);
                            }

                            @Override
                            public AnnotationVisitor visitArray(String element) {
                                return this;
                            }

                            @Override
                            public @Nullable AnnotationVisitor visitAnnotation(String element, String inner) {
                                values.add(Type.getType(inner));
                                return null;
                            }
                        };
                    }
                },
                ClassReader.SKIP_CODE);
        return found;
    }

    /** The value of an annotation on a class whose one element is a string; empty if it has none. */
    public static String annotationValue(ModContent content, String name, Class<?> annotation) throws IOException {
        try {
            List<Object> values = annotations(reader(content.read(ModContent.fileOfClass(name))))
                    .getOrDefault(annotation.getName(), List.of());
            return values.isEmpty() ? "" : values.get(0).toString();
        } catch (RuntimeException | StackOverflowError e) {
            throw new IOException(Text.quote(ModContent.fileOfClass(name)) + " cannot be read as a class");
        }
    }

    /** The access flags of a class's fields and methods, each by its name and its descriptor. */
    public static Map<String, Integer> members(ClassReader reader) {
        Map<String, Integer> members = new HashMap<>();
        // Only a visitor that writes makes the reader go to the file's end.
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, new ClassWriter(0)) {
                    @Override
                    public FieldVisitor visitField(
                            int access, String name, String descriptor, String signature, Object value) {
                        members.put(name + descriptor, access);
                        return super.visitField(access, name, descriptor, signature, value);
                    }

                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        members.put(name + descriptor, access);
                        return super.visitMethod(access, name, descriptor, signature, exceptions);
                    }
                },
                0);
        return members;
    }

    /** The instruction that a method handle stands for. */
    public static int opcodeOf(Handle handle) {
        return switch (handle.getTag()) {
            case Opcodes.H_GETFIELD -> Opcodes.GETFIELD;
            case Opcodes.H_GETSTATIC -> Opcodes.GETSTATIC;
            case Opcodes.H_PUTFIELD -> Opcodes.PUTFIELD;
            case Opcodes.H_PUTSTATIC -> Opcodes.PUTSTATIC;
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKESPECIAL, Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKEVIRTUAL;
        };
    }
}
