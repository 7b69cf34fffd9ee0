package dev.lamella.core.loading.linkcheck;

/** A field or a method, in the class that declares it. */
record Member(FoundClass declarer, Signature signature, int access) {
    /** Whether it has any of these access flags. */
    boolean is(int flags) {
        return (access & flags) != 0;
    }

    String text() {
        return signature.in(declarer.name);
    }
}
