package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.StaticMethodMatcherPointcut;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.security.authorization.method.AuthorizationInterceptorsOrder;
import org.springframework.util.ReflectionUtils;

/** Puts a {@link MethodGuard} around a mod's beans, and refuses a mod with an annotation that no proxy would pass through it. */
final class SecurityFeature implements ContextFeature {
    private static final String ADVISOR = "modMethodSecurity";

    @Override
    public void configure(ModApplicationContext context) {
        AopConfigUtils.registerAutoProxyCreatorIfNecessary(context);
        AopConfigUtils.forceAutoProxyCreatorToUseClassProxying(context);
        var advisor = new DefaultPointcutAdvisor(
                new StaticMethodMatcherPointcut() {
                    @Override
                    public boolean matches(Method method, Class<?> type) {
                        return !type.getName().startsWith("org.springframework.")
                                && !MethodRules.of(method, type).isEmpty();
                    }
                },
                new MethodGuard(context));
        advisor.setOrder(AuthorizationInterceptorsOrder.PRE_AUTHORIZE.getOrder());
        context.registerBean(
                ADVISOR,
                DefaultPointcutAdvisor.class,
                () -> advisor,
                definition -> definition.setRole(BeanDefinition.ROLE_INFRASTRUCTURE));
    }

    @Override
    public void started(ModApplicationContext context) {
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
            return Stream.of(ReflectionUtils.getUniqueDeclaredMethods(type, ReflectionUtils.USER_DECLARED_METHODS))
                    .filter(method -> MethodRules.isOn(method)
                            || (isEntryPoint(method)
                                    && !MethodRules.of(method, type).isEmpty()))
                    .toList();
        } catch (IllegalStateException namesAnAbsentClass) {
            return List.of();
        }
    }

    private static boolean isEntryPoint(Method method) {
        return (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0
                || MergedAnnotations.from(method).isPresent("org.springframework.web.bind.annotation.RequestMapping");
    }

    /** A component that is no bean has been left out by a profile or a condition. */
    private static void requireProxies(ModApplicationContext context, Class<?> type) {
        String[] beans = context.getBeanNamesForType(type);
        if (beans.length == 0
                && !MergedAnnotations.from(type).isPresent(org.springframework.stereotype.Component.class)) {
            throw refusal(type.getName(), "that class is no bean");
        }
        Object advisor = context.getBean(ADVISOR);
        for (String name : beans) {
            Object bean = context.getBeanFactory().getSingleton(name);
            if (bean != null
                    && !(bean instanceof ScopedObject)
                    && !(bean instanceof Advised proxy
                            && List.of(proxy.getAdvisors()).contains(advisor))) {
                throw refusal(
                        type.getName(), "the bean " + name + " is made before any proxy can be, for a post-processor");
            }
        }
    }

    private static ModRefusal refusal(String place, String why) {
        return new ModRefusal("the security annotation on " + place + " would have no effect, since " + why + ".");
    }
}
