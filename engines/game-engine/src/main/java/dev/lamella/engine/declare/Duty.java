package dev.lamella.engine.declare;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An annotated method in one of its roles. The method is accessible. */
public record Duty(Method method, Role role) {
    /**
     * The duties of a class, inherited ones too, by method name. An override keeps its parent's roles unless it has its
     * own.
     *
     * @throws WrongDeclaration if a method cannot play its role
     */
    static List<Duty> of(Class<?> type) {
        List<Duty> duties = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Method method : methodsOf(type)) {
            List<Role> roles = method.isSynthetic() ? List.of() : Roles.of(method);
            if (!roles.isEmpty() && (Modifier.isPrivate(method.getModifiers()) || taken.add(signature(method)))) {
                if (!method.trySetAccessible()) {
                    throw new WrongDeclaration(method, "is closed to the engine; its mod must depend on game-engine");
                }
                roles.forEach(role -> duties.add(new Duty(method, role)));
            }
        }
        duties.sort(Comparator.comparing(duty -> signature(duty.method())));
        return List.copyOf(duties);
    }

    /** A subclass's methods come before its parent's, and default methods last. */
    private static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> level = type; level != null && level != Object.class; level = level.getSuperclass()) {
            methods.addAll(List.of(level.getDeclaredMethods()));
        }
        Arrays.stream(type.getMethods()).filter(Method::isDefault).forEach(methods::add);
        return methods;
    }

    private static String signature(Method method) {
        return method.getName() + " " + Arrays.toString(method.getParameterTypes());
    }
}
