package dev.lamella.spring;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * Adds the mods' routes to springdoc's document, and has springdoc write the document again after a mod has changed. It knows springdoc's
 * classes by name, because those for Boot 3 and for Boot 4 are not compatible.
 */
final class SpringdocRoutes implements BeanPostProcessor {
    static final String ROUTES = "org.springdoc.core.providers.SpringWebProvider";

    private static final String DOCUMENTS = "org.springdoc.core.service.OpenAPIService";
    private static final String HIDDEN = "io.swagger.v3.oas.annotations.Hidden";

    private final Supplier<RunningContexts> running;

    SpringdocRoutes(Supplier<RunningContexts> running) {
        this.running = running;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (ModBeans.supertypesOf(bean.getClass())
                .anyMatch(type -> type.getName().equals(ROUTES))) {
            return advised(bean, this::addRoutes);
        } else if (ModBeans.supertypesOf(bean.getClass())
                .anyMatch(type -> type.getName().equals(DOCUMENTS))) {
            return advised(bean, new Documents());
        }
        return bean;
    }

    private static Object advised(Object bean, MethodInterceptor advice) {
        var proxy = new ProxyFactory(bean);
        proxy.setProxyTargetClass(true);
        proxy.addAdvice(advice);
        return proxy.getProxy(bean.getClass().getClassLoader());
    }

    private Map<RequestMappingInfo, HandlerMethod> routes() {
        Map<RequestMappingInfo, HandlerMethod> routes = new LinkedHashMap<>();
        running.get()
                .collect(context -> context.getBeansOfType(RequestMappingHandlerMapping.class)
                        .values())
                .forEach(mapping -> routes.putAll(mapping.getHandlerMethods()));
        routes.values()
                .removeIf(method -> MergedAnnotations.from(method.getBeanType()).isPresent(HIDDEN));
        return routes;
    }

    private @Nullable Object addRoutes(MethodInvocation call) throws Throwable {
        Object result = call.proceed();
        if (call.getMethod().getName().equals("getHandlerMethods") && result instanceof Map<?, ?> applications) {
            Map<Object, Object> all = new LinkedHashMap<>(applications);
            all.putAll(routes());
            return all;
        }
        return result;
    }

    private final class Documents implements MethodInterceptor {
        /** For each language, how many changes the mods had had when its document was written. */
        private final Map<Object, Long> written = Collections.synchronizedMap(new WeakHashMap<>());

        @Override
        public @Nullable Object invoke(MethodInvocation call) throws Throwable {
            Object result = call.proceed();
            switch (call.getMethod().getName()) {
                case "setCachedOpenAPI" -> written.put(call.getArguments()[1], changes());
                case "getCachedOpenAPI" -> {
                    return Long.valueOf(changes()).equals(written.get(call.getArguments()[0])) ? result : null;
                }
                case "getMappingsMap" -> {
                    // Springdoc describes a method only if it knows the name of its controller. It keeps the bean, so
                    // it gets none.
                    Map<Object, Object> controllers = new HashMap<>((Map<?, ?>) Objects.requireNonNull(result));
                    routes().values()
                            .forEach(method ->
                                    controllers.putIfAbsent(method.getBean().toString(), ""));
                    return controllers;
                }
                default -> {}
            }
            return result;
        }

        /** It stays the same for one request, since springdoc asks twice for a document that it has cached. */
        private long changes() {
            RequestAttributes request = RequestContextHolder.getRequestAttributes();
            if (request != null
                    && request.getAttribute(DOCUMENTS, RequestAttributes.SCOPE_REQUEST) instanceof Long seen) {
                return seen;
            }
            long now = running.get().changes();
            if (request != null) {
                request.setAttribute(DOCUMENTS, now, RequestAttributes.SCOPE_REQUEST);
            }
            return now;
        }
    }
}
