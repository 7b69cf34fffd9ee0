package dev.lamella.engine.declare;

import java.lang.reflect.Method;

/** A game's class or method is declared in a way that cannot work. The message names it, and says what to write. */
public final class WrongDeclaration extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public WrongDeclaration(Class<?> type, String problem) {
        super(type.getName() + " " + problem);
    }

    public WrongDeclaration(Method method, String problem) {
        super(nameOf(method) + " " + problem);
    }

    public static String nameOf(Method method) {
        return method.getDeclaringClass().getName() + "." + method.getName() + "()";
    }
}
