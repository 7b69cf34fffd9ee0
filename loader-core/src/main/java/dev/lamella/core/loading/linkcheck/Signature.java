package dev.lamella.core.loading.linkcheck;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The name and the descriptor of a field or a method, which together distinguish it from the other members of its
 * class.
 */
record Signature(String name, String descriptor) {
    boolean isField() {
        return !descriptor.startsWith("(");
    }

    boolean isConstructor() {
        return name.equals("<init>");
    }

    /** As Java source would have it, such as {@code long Bank.pay(String)}. */
    String in(String owner) {
        if (isField()) {
            return simpleName(Type.getType(descriptor)) + " " + simpleName(owner) + "." + name;
        }
        String parameters = Arrays.stream(Type.getArgumentTypes(descriptor))
                .map(Signature::simpleName)
                .collect(Collectors.joining(", ", "(", ")"));
        return isConstructor()
                ? "new " + simpleName(owner) + parameters
                : simpleName(Type.getReturnType(descriptor)) + " " + simpleName(owner) + "." + name + parameters;
    }

    private static String simpleName(Type type) {
        return simpleName(type.getClassName().replace('.', '/'));
    }

    static String simpleName(String internalName) {
        return internalName.substring(internalName.lastIndexOf('/') + 1);
    }

    // A record's own equals and hashCode go through method handles, which are slow in a cold JVM.

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Signature that && name.equals(that.name) && descriptor.equals(that.descriptor);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + descriptor.hashCode();
    }
}
