package dev.lamella.core.facility.jvm;

/**
 * One row of {@link Redirects}: a method or constructor of the JDK, with all its overloads, and what becomes of its calls.
 *
 * @param owner the internal name of the class that declares it
 * @param inherited whether code may also name it through a subtype
 * @param hooks the simple name of the class in this package that takes the call
 */
record Redirect(Kind kind, String owner, String name, boolean inherited, String hooks) {
    static final String CONSTRUCTOR = "<init>";

    enum Kind {
        /** The static method of that name is called instead, with any receiver first and the caller's {@code Lookup} last. */
        REPLACE,
        /** The call stays, and {@code made(Object, Lookup)} then gets its result or the new object. */
        OBSERVE,
        /** The class of the hooks takes the place of the owner, after {@code new} and after {@code extends}. */
        SUBSTITUTE
    }

    String hooksClass() {
        return Redirect.class.getPackageName() + "." + hooks;
    }

    String hooksInternalName() {
        return hooksClass().replace('.', '/');
    }
}
