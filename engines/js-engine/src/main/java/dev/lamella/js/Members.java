package dev.lamella.js;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The members of a class that a script may use: the public ones of its public, exported supertypes. */
final class Members {
    /** Kept in each class, so it pins none; and made of the JDK's objects alone, so no class pins the engine. */
    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
            Map<List<?>, Method> bySignature = new LinkedHashMap<>();
            collect(type, type, bySignature);
            return bySignature.values().stream().collect(Collectors.groupingBy(Method::getName));
        }
    };

    private Members() {}

    static boolean isAccessible(Class<?> type) {
        return Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName());
    }

    static List<Method> methods(Class<?> type, String name, boolean statics) {
        return METHODS.get(type).getOrDefault(name, List.of()).stream()
                .filter(method -> Modifier.isStatic(method.getModifiers()) == statics)
                .toList();
    }

    static Optional<Field> field(Class<?> type, String name, boolean statics) {
        return Arrays.stream(type.getFields())
                .filter(field -> field.getName().equals(name) && Modifier.isStatic(field.getModifiers()) == statics)
                .filter(field -> isAccessible(field.getDeclaringClass()))
                .findFirst();
    }

    /** The methods that a bean's property of that name would have, such as {@code getName}. */
    static List<Method> accessors(Class<?> type, String prefix, String name, int parameters) {
        if (name.isEmpty()) {
            return List.of();
        }
        return methods(type, prefix + Character.toUpperCase(name.charAt(0)) + name.substring(1), false).stream()
                .filter(method -> method.getParameterCount() == parameters)
                .toList();
    }

    /** The methods that an implementation of an interface must have. */
    static Set<String> abstractMethods(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .filter(method -> methods(Object.class, method.getName(), false).stream()
                        .noneMatch(
                                inherited -> Arrays.equals(inherited.getParameterTypes(), method.getParameterTypes())))
                .map(Method::getName)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A generated class, such as that of a service's handle, declares its methods without varargs and type parameters. */
    private static Method fuller(Method override, Method inherited) {
        boolean saysMore = (inherited.isVarArgs() && !override.isVarArgs())
                || inherited.getTypeParameters().length > override.getTypeParameters().length;
        return saysMore && !Modifier.isStatic(inherited.getModifiers()) ? inherited : override;
    }

    private static void collect(Class<?> type, Class<?> supertype, Map<List<?>, Method> bySignature) {
        if (isAccessible(supertype)) {
            for (Method method : supertype.getMethods()) {
                boolean inherited = type == supertype || !Modifier.isStatic(method.getModifiers());
                if (inherited && isAccessible(method.getDeclaringClass())) {
                    bySignature.merge(
                            List.of(method.getName(), List.of(method.getParameterTypes())), method, Members::fuller);
                }
            }
        }
        if (supertype.getSuperclass() != null) {
            collect(type, supertype.getSuperclass(), bySignature);
        }
        for (Class<?> implemented : supertype.getInterfaces()) {
            collect(type, implemented, bySignature);
        }
    }
}
