package dev.lamella.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Reaches the parts of the application's live Spring objects that have no public accessor. If a version of Spring lacks a member,
 * these methods throw, so that the mod fails to enable instead of running without a guard.
 */
final class SpringInternals {
    private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

    private SpringInternals() {}

    /** Calls a method that is not public, and gives its result. */
    static @Nullable Object call(Object target, String name, Object... arguments) {
        Method method = Stream.of(ReflectionUtils.getAllDeclaredMethods(target.getClass()))
                .filter(candidate -> candidate.getName().equals(name) && accepts(candidate, arguments))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(target.getClass().getName() + " has no method " + name
                        + ", so Lamella does not support this version of Spring."));
        ReflectionUtils.makeAccessible(method);
        return ReflectionUtils.invokeMethod(method, target, arguments);
    }

    private static boolean accepts(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        boolean accepts = types.length == arguments.length;
        for (int i = 0; accepts && i < types.length; i++) {
            accepts = ClassUtils.isAssignableValue(types[i], arguments[i]);
        }
        return accepts;
    }

    /** The value of a field that is never {@code null}. */
    static Object field(Object target, String name) {
        return Objects.requireNonNull(new DirectFieldAccessor(target).getPropertyValue(name), name);
    }

    static void setField(Object target, String name, Object value) {
        new DirectFieldAccessor(target).setPropertyValue(name, value);
    }

    /** A shallow copy, which a mod can reconfigure without changing the application's object. */
    @SuppressWarnings("unchecked")
    static <T> T copyOf(T original) {
        T copy = (T) OBJENESIS.newInstance(original.getClass(), false);
        ReflectionUtils.doWithFields(
                original.getClass(),
                field -> {
                    ReflectionUtils.makeAccessible(field);
                    field.set(copy, field.get(original));
                },
                field -> !Modifier.isStatic(field.getModifiers()));
        return copy;
    }
}
