package dev.lamella.core.loading.linkcheck;

import java.util.List;

/** Something that a method's code asks the JVM to link. Classes have their internal names, with {@code /}. */
sealed interface Use {
    /** The class that is named. */
    String owner();

    Site site();

    /**
     * The place of a use in its class.
     *
     * @param caught the linkage errors that the code catches there by name
     */
    record Site(String method, List<Class<?>> caught) {
        boolean catches(Class<? extends LinkageError> error) {
            return caught.stream().anyMatch(type -> type.isAssignableFrom(error));
        }
    }

    /** A class by itself, as in a cast, a class literal or a {@code catch}. */
    record OfClass(String owner, Site site) implements Use {}

    /**
     * A field, a method or a constructor, in an instruction or a method handle.
     *
     * @param opcode the instruction; {@code NEW} for a constructor that is not called as {@code super(...)}
     * @param onInterface whether the owner of a method was an interface to the compiler
     */
    record OfMember(String owner, Signature signature, int opcode, boolean onInterface, Site site) implements Use {}

    /** An interface that a lambda or a method reference implements, with one method and its bridges. */
    record OfLambda(String owner, List<Signature> methods, Site site) implements Use {}
}
