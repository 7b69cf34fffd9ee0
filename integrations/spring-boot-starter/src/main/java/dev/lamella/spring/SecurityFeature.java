package dev.lamella.spring;

import jakarta.annotation.security.RolesAllowed;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.aop.support.Pointcuts;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.expression.EvaluationContext;
import org.springframework.expression.Expression;
import org.springframework.expression.ExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.security.access.annotation.Secured;
import org.springframework.security.access.expression.method.MethodSecurityExpressionHandler;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PostFilter;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.access.prepost.PreFilter;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Completes Spring Security's method security for mods. The application's own interceptors do the checking. This feature adds
 * Spring's interceptors for the annotations that the application has not enabled, and lets an expression name a mod's bean.
 */
final class SecurityFeature implements ContextFeature, SmartInitializingSingleton {
    private final ConfigurableApplicationContext host;
    /** Spring's interceptors for every annotation. */
    private volatile List<Advisor> spare = List.of();

    @Configuration(proxyBeanMethods = false)
    @EnableMethodSecurity(securedEnabled = true, jsr250Enabled = true)
    static class EveryAnnotation {}

    /** One method for each of Spring Security's interceptors, and one for none. */
    interface Probe {
        void plain();

        @PreFilter("true")
        void preFilter();

        @PreAuthorize("true")
        void preAuthorize();

        @PostAuthorize("true")
        void postAuthorize();

        @PostFilter("true")
        void postFilter();

        @Secured("ROLE_PROBE")
        void secured();

        @RolesAllowed("PROBE")
        void jsr250();
    }

    SecurityFeature(ConfigurableApplicationContext host) {
        this.host = host;
    }

    /** The spare interceptors are set up from the application's beans, in a context that the application does not see. */
    @Override
    public void afterSingletonsInstantiated() {
        var beans = new DefaultListableBeanFactory(host.getBeanFactory());
        var context = new GenericApplicationContext(beans) {
            @Override
            public ApplicationContext getParent() {
                return host;
            }
        };
        context.setClassLoader(host.getBeanFactory().getBeanClassLoader());
        context.setEnvironment(host.getEnvironment());
        new AnnotatedBeanDefinitionReader(context).register(EveryAnnotation.class);
        context.addBeanFactoryPostProcessor(factory -> {
            beans.removeBeanDefinition(AopConfigUtils.AUTO_PROXY_CREATOR_BEAN_NAME);
            Stream.of(beans.getBeanDefinitionNames())
                    .forEach(name -> beans.getBeanDefinition(name).setLazyInit(true));
        });
        context.refresh();
        resolveModBeans(beans);
        resolveModBeans(host.getBeanFactory());
        spare = List.copyOf(beans.getBeansOfType(Advisor.class).values());
    }

    private static void resolveModBeans(ConfigurableListableBeanFactory beans) {
        String name = "_prePostMethodSecurityConfiguration";
        if (beans.containsLocalBean(name)) {
            Object configuration = beans.getBean(name);
            Object handler =
                    SpringInternals.field(configuration, "preFilterMethodInterceptor.registry.expressionHandler");
            SpringInternals.call(
                    configuration, "setExpressionHandler", new ModAwareHandler((MethodSecurityExpressionHandler)
                            handler));
        }
    }

    @Override
    public void adjustAdvisors(ModApplicationContext context, List<Advisor> advisors) {
        Set<String> enforced = new HashSet<>();
        advisors.forEach(advisor -> enforced.addAll(probesOf(advisor)));
        for (Advisor advisor : spare) {
            if (enforced.addAll(probesOf(advisor))) {
                advisors.add(advisor);
            }
        }
    }

    /** The methods of {@link Probe} that an advisor guards because of their annotation. */
    private static Set<String> probesOf(Advisor advisor) {
        if (!(advisor instanceof PointcutAdvisor guard)
                || !advisor.getAdvice().getClass().getName().startsWith("org.springframework.security.")) {
            return Set.of();
        }
        Set<String> matched = Stream.of(Probe.class.getMethods())
                .filter(method -> Pointcuts.matches(guard.getPointcut(), method, Probe.class))
                .map(Method::getName)
                .collect(Collectors.toSet());
        return matched.contains("plain") ? Set.of() : matched;
    }

    @Override
    public void started(ModApplicationContext context) {
        IdleMethodSecurity.refuse(context);
    }

    /** The application's expression handler. For a mod's bean it looks {@code @name} up in the mod too. */
    private record ModAwareHandler(MethodSecurityExpressionHandler handler) implements MethodSecurityExpressionHandler {
        @Override
        public EvaluationContext createEvaluationContext(
                @Nullable Authentication authentication, MethodInvocation call) {
            return withModBeans(handler.createEvaluationContext(authentication, call), call);
        }

        @Override
        public EvaluationContext createEvaluationContext(
                Supplier<? extends @Nullable Authentication> authentication, MethodInvocation call) {
            return withModBeans(handler.createEvaluationContext(authentication, call), call);
        }

        private static EvaluationContext withModBeans(EvaluationContext scope, MethodInvocation call) {
            if (scope instanceof StandardEvaluationContext standard) {
                ModAdvisors.contextOf(call)
                        .ifPresent(mod -> standard.setBeanResolver((unused, name) -> isTheApplicationsRule(call, mod)
                                        && mod.hostBeans().containsBean(name)
                                ? mod.hostBeans().getBean(name)
                                : mod.getBean(name)));
            }
            return scope;
        }

        /** A rule on a method that the application declares must not be answered by a mod's bean of the same name. */
        private static boolean isTheApplicationsRule(MethodInvocation call, ModApplicationContext mod) {
            Method method = call.getMethod();
            return ModBeans.supertypesOf(Objects.requireNonNull(call.getThis()).getClass())
                    .anyMatch(type -> ClassUtils.isCacheSafe(
                                    type, mod.hostBeans().getBeanClassLoader())
                            && Stream.of(ReflectionUtils.getDeclaredMethods(type))
                                    .anyMatch(declared -> declared.getName().equals(method.getName())
                                            && declared.getParameterCount() == method.getParameterCount()));
        }

        @Override
        public ExpressionParser getExpressionParser() {
            return handler.getExpressionParser();
        }

        @Override
        public Object filter(@Nullable Object target, Expression expression, EvaluationContext scope) {
            return handler.filter(target, expression, scope);
        }

        @Override
        public void setReturnObject(@Nullable Object result, EvaluationContext scope) {
            handler.setReturnObject(result, scope);
        }
    }
}
