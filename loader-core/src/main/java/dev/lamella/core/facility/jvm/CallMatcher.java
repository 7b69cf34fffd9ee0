package dev.lamella.core.facility.jvm;

import dev.lamella.core.loading.content.ClassFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the row of {@link Redirects} that a call in one mod's code falls under. It loads no class of a mod. */
final class CallMatcher {
    /** A row, and for {@code REPLACE} the descriptor of its hook. */
    record Match(Redirect row, String hook) {}

    private final Redirects table;
    private final ClassLoader loader;

    CallMatcher(Redirects table, ClassLoader loader) {
        this.table = table;
        this.loader = loader;
    }

    @Nullable
    Match match(int opcode, String owner, String name, String descriptor) {
        // A call of super.method() is reached through a call that has already been redirected.
        if (opcode == Opcodes.INVOKESPECIAL && !name.equals(Redirect.CONSTRUCTOR)) {
            return null;
        }
        for (Redirect row : table.named(name)) {
            boolean exact = row.owner().equals(owner);
            String hook = exact || row.inherited() ? hookFor(row, opcode, descriptor) : null;
            if (hook != null
                    && (exact
                            || inherits(
                                    owner, row, opcode == Opcodes.INVOKESTATIC ? descriptor : null, new HashSet<>()))) {
                return new Match(row, hook);
            }
        }
        return null;
    }

    /** The row that puts another class in the place of this one. */
    @Nullable
    Redirect substituteFor(@Nullable String type) {
        for (Redirect row : table.named(Redirect.CONSTRUCTOR)) {
            if (row.kind() == Redirect.Kind.SUBSTITUTE && row.owner().equals(type)) {
                return row;
            }
        }
        return null;
    }

    /** {@code null} for an overload that has no hook, and so stays as it is. */
    private static @Nullable String hookFor(Redirect row, int opcode, String descriptor) {
        if (row.kind() != Redirect.Kind.REPLACE) {
            boolean givesObject = row.name().equals(Redirect.CONSTRUCTOR) || descriptor.endsWith(";");
            return givesObject ? "" : null;
        }
        String receiver = opcode == Opcodes.INVOKESTATIC ? "(" : "(L" + row.owner() + ";";
        String wanted = receiver + descriptor.substring(1).replace(")", Type.getDescriptor(Lookup.class) + ")");
        for (Method hook : hooks(row).getDeclaredMethods()) {
            if (hook.getName().equals(row.name())
                    && Type.getMethodDescriptor(hook).equals(wanted)) {
                return wanted;
            }
        }
        return null;
    }

    static Class<?> hooks(Redirect row) {
        try {
            return Class.forName(row.hooksClass());
        } catch (ClassNotFoundException e) {
            throw new LinkageError("The runtime lacks " + row.hooksClass(), e);
        }
    }

    /**
     * Whether a type inherits the row's method from the row's owner. A static method with the same descriptor in the
     * type itself hides that method.
     */
    private boolean inherits(String type, Redirect row, @Nullable String staticMethod, Set<String> seen) {
        if (type.equals(row.owner())) {
            return true;
        }
        ClassReader reader = seen.add(type) && !type.equals("java/lang/Object") ? read(type) : null;
        if (reader == null
                || (staticMethod != null && ClassFile.members(reader).containsKey(row.name() + staticMethod))) {
            return false;
        }
        return Stream.concat(Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
                .anyMatch(supertype -> inherits(supertype, row, staticMethod, seen));
    }

    private @Nullable ClassReader read(String type) {
        try (InputStream in = loader.getResourceAsStream(type + ".class")) {
            return in == null ? null : ClassFile.reader(in.readAllBytes());
        } catch (IOException e) {
            return null;
        }
    }
}
