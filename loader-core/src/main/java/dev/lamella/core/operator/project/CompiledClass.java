package dev.lamella.core.operator.project;

import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.support.text.BadInput;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/**
 * What a class file has, and what it needs of others.
 *
 * @param members its fields and methods, each by its name and its descriptor, with its access flags
 * @param classes the classes that it refers to
 * @param uses the fields and methods that it refers to
 */
record CompiledClass(
        boolean isAbstract,
        List<String> supertypes,
        Map<String, Integer> members,
        List<String> classes,
        List<Use> uses) {
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;

    /** Eclipse's compiler writes a class in spite of errors, with methods that throw this. */
    private static final Pattern ERROR_STUB = Pattern.compile("Unresolved compilation problems?: \n");

    record Use(String owner, String name, String descriptor) {
        String member() {
            return name + descriptor;
        }
    }

    static CompiledClass read(String file, byte[] bytes) throws BadInput {
        if (ERROR_STUB.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).find()) {
            throw new BadInput(file + " was compiled with errors");
        }
        try {
            ClassReader reader = ClassFile.reader(bytes);

            List<String> supertypes = Stream.concat(
                            Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
                    .toList();
            return new CompiledClass(
                    Modifier.isAbstract(reader.getAccess()),
                    supertypes,
                    ClassFile.members(reader),
                    ClassFile.referencedClasses(reader),
                    uses(reader));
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
