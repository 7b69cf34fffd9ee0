package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.stereotype.Component;
import org.springframework.util.ReflectionUtils;

/** Refuses a mod with a method security annotation that no proxy would pass to Spring Security. */
final class IdleMethodSecurity {
    private IdleMethodSecurity() {}

    static void refuse(ModApplicationContext context) {
        for (Class<?> type : context.mod.types().implementing(Object.class)) {
            List<Method> guarded = guardedMethods(type);
            for (Method method : guarded) {
                if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0) {
                    throw refusal(type.getName() + "." + method.getName(), "that method is private, static or final");
                }
            }
            if (!guarded.isEmpty() && !Modifier.isAbstract(type.getModifiers())) {
                requireProxies(context, type);
            }
        }
    }

    /** An annotation on the class is not meant for its static methods, nor for private ones that only the class itself calls. */
    private static List<Method> guardedMethods(Class<?> type) {
        try {
            boolean wholeClass = has(type, IdleGuards.METHOD_GUARDS);
            return Stream.of(ReflectionUtils.getUniqueDeclaredMethods(type, ReflectionUtils.USER_DECLARED_METHODS))
                    .filter(method -> has(method, IdleGuards.METHOD_GUARDS)
                            || (wholeClass
                                    && isEntryPoint(method)
                                    && !has(method, List.of("jakarta.annotation.security.PermitAll"))))
                    .toList();
        } catch (IllegalStateException namesAnAbsentClass) {
            return List.of();
        }
    }

    private static boolean has(AnnotatedElement element, List<String> annotations) {
        return annotations.stream()
                .anyMatch(MergedAnnotations.from(element, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)::isPresent);
    }

    private static boolean isEntryPoint(Method method) {
        return (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0
                || has(method, List.of("org.springframework.web.bind.annotation.RequestMapping"));
    }

    /** A component that is no bean has been left out by a profile or a condition. */
    private static void requireProxies(ModApplicationContext context, Class<?> type) {
        String[] beans = context.getBeanNamesForType(type);
        if (beans.length == 0 && !MergedAnnotations.from(type).isPresent(Component.class)) {
            throw refusal(type.getName(), "that class is no bean");
        }
        for (String name : beans) {
            Object bean = context.getBeanFactory().getSingleton(name);
            // The product of a factory, which includes a scoped bean, gets its proxy when it is made.
            boolean isProduct = bean instanceof FactoryBean<?> && !type.isInstance(bean);
            if (bean != null && !isProduct && !ModAdvisors.haveBeenAppliedTo(bean)) {
                throw refusal(
                        type.getName(), "the bean " + name + " is made before any proxy can be, for a post-processor");
            }
        }
    }

    private static ModRefusal refusal(String place, String why) {
        return new ModRefusal("the security annotation on " + place + " would have no effect, since " + why + ".");
    }
}
