package dev.lamella.core.loading.linkcheck;

import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.content.ModContent;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * The head of a class file, and the classes that its constants name. That is enough to rule most classes out, so the
 * body is read only on demand. An outline knows no layer, and so serves every load of its content.
 */
final class ClassOutline {

    private static final int CONSTANT_METHOD_TYPE = 16;
    private static final int CONSTANT_DYNAMIC = 17;
    private static final int CONSTANT_INVOKE_DYNAMIC = 18;

    /** The outlines that have been read of one content, which keeps them. */
    private static final class Cache {
        final Map<String, ClassOutline> byName = new HashMap<>();
    }

    int access;

    @Nullable
    String superclass;
    /** The superclass, then the interfaces. */
    final List<String> supertypes = new ArrayList<>();
    /** The classes outside {@code java.*} that it may link to, itself among them. */
    final List<String> mentioned = new ArrayList<>();

    private final String name;
    private final @Nullable ModContent content;
    private boolean readable = true;
    private @Nullable ClassBody body;

    private ClassOutline(String name, @Nullable ModContent content) {
        this.name = name;
        this.content = content;
    }

    static ClassOutline of(ModContent content, String name) {
        var cache = (Cache) content.derived().computeIfAbsent(Cache.class, key -> new Cache());
        ClassOutline outline = cache.byName.get(name);
        if (outline == null) {
            outline = new ClassOutline(name, content);
            cache.byName.put(name, outline);
            try {
                var reader = ClassFile.reader(content.read(name + ".class"));
                outline.readHead(reader);
                outline.readConstants(reader);
            } catch (IOException | RuntimeException e) {
                outline.readable = false;
            }
        }
        return outline;
    }

    /** The outline of a class of the JDK or the host. Reflection would load every class that its members name. */
    static ClassOutline of(Class<?> shared) {
        var outline = new ClassOutline(shared.getName().replace('.', '/'), null);
        try (InputStream in = shared.getResourceAsStream("/" + outline.name + ".class")) {
            if (in != null) {
                ClassReader reader = ClassFile.reader(in.readAllBytes());
                outline.readHead(reader);
                outline.body = new ClassBody(reader, false);
            }
        } catch (IOException | RuntimeException e) {
            outline.readable = false;
        }
        return outline;
    }

    private void readHead(ClassReader reader) {
        readable = reader.readInt(0) == 0xcafebabe && reader.getClassName().equals(name);
        access = reader.getAccess();
        superclass = reader.getSuperName();
        if (superclass != null) {
            supertypes.add(superclass);
        }
        Collections.addAll(supertypes, reader.getInterfaces());
    }

    private void readConstants(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int i = 1, count = reader.getItemCount(); i < count; i++) {
            int at = reader.getItem(i);
            int tag = ClassFile.tag(reader, i);
            if (tag == ClassFile.CONSTANT_CLASS || tag == CONSTANT_METHOD_TYPE) {
                mention(reader.readUTF8(at, buffer));
            } else if (tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(at + 2));
                mention(reader.readUTF8(nameAndType + 2, buffer));
            }
        }
    }

    private void mention(String nameOrDescriptor) {
        if (nameOrDescriptor.startsWith("[") || nameOrDescriptor.startsWith("(") || nameOrDescriptor.endsWith(";")) {
            for (String named : UseCollector.classesIn(nameOrDescriptor)) {
                if (!UseCollector.isJava(named)) {
                    mentioned.add(named);
                }
            }
        } else if (!UseCollector.isJava(nameOrDescriptor)) {
            mentioned.add(nameOrDescriptor);
        }
    }

    /** The rest of the class; {@code null} if its file cannot be read. */
    @Nullable
    ClassBody body(boolean withCode) {
        if (readable && content != null && (body == null || (withCode && !body.hasCode))) {
            try {
                body = new ClassBody(ClassFile.reader(content.read(name + ".class")), withCode);
            } catch (IOException | RuntimeException | StackOverflowError e) {
                // ASM throws what a damaged file happens to cause, and follows a constant that contains itself.
                readable = false;
            }
        }
        return readable ? body : null;
    }
}
