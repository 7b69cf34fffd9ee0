package dev.lamella.spring;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.format.support.DefaultFormattingConversionService;
import org.springframework.format.support.FormattingConversionService;
import org.springframework.util.ClassUtils;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurationSupport;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.handler.ConversionServiceExposingInterceptor;
import org.springframework.web.servlet.handler.HandlerExceptionResolverComposite;
import org.springframework.web.servlet.mvc.method.annotation.ExceptionHandlerExceptionResolver;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.servlet.resource.ResourceUrlProviderExposingInterceptor;

/**
 * The Spring MVC that the application really runs. Every way to configure it ends in one {@link WebMvcConfigurationSupport} and its
 * beans, so a mod's MVC is made from those.
 */
final class HostMvc {
    private static final String MAPPING = "requestMappingHandlerMapping";

    /** These callbacks are not run again. Some add the application's own routes, and the rest make objects that a mod must share. */
    private static final Set<String> NOT_REPEATED = Set.of(
            "addViewControllers",
            "addResourceHandlers",
            "configureDefaultServletHandling",
            "addInterceptors",
            "addCorsMappings",
            "addArgumentResolvers",
            "addReturnValueHandlers",
            "addErrorResponseInterceptors",
            "addFormatters");

    final RequestMappingHandlerMapping mapping;
    final RequestMappingHandlerAdapter adapter;

    private final DefaultListableBeanFactory beans;
    private final WebMvcConfigurationSupport setUp;
    private final List<Class<?>> unsupported = new ArrayList<>();

    HostMvc(DefaultListableBeanFactory beans) {
        this.beans = beans;
        mapping = beans.getBean(MAPPING, RequestMappingHandlerMapping.class);
        adapter = beans.getBean("requestMappingHandlerAdapter", RequestMappingHandlerAdapter.class);
        String owner = Objects.requireNonNull(
                beans.getBeanDefinition("mvcPatternParser").getFactoryBeanName());
        setUp = beans.getBean(owner, WebMvcConfigurationSupport.class);
    }

    /** The application's configuration as a configurer. Each of its methods has a protected twin in the configuration class. */
    WebMvcConfigurer configurer() {
        InvocationHandler handler = (proxy, method, arguments) -> NOT_REPEATED.contains(method.getName())
                ? null
                : SpringInternals.call(
                        setUp,
                        method.getName().equals("configureProblemDetails")
                                ? "customizeProblemDetails"
                                : method.getName(),
                        arguments == null ? new Object[0] : arguments);
        return (WebMvcConfigurer) Proxy.newProxyInstance(
                WebMvcConfigurer.class.getClassLoader(), new Class<?>[] {WebMvcConfigurer.class}, handler);
    }

    /** The application's own interceptor objects, so that one that counts or limits requests sees those of the mods too. */
    List<HandlerInterceptor> interceptors() {
        return Stream.ofNullable(mapping.getAdaptedInterceptors())
                .flatMap(Stream::of)
                .filter(interceptor -> !(interceptor instanceof ConversionServiceExposingInterceptor
                        || interceptor instanceof ResourceUrlProviderExposingInterceptor))
                .toList();
    }

    /** A new service with the application's converters and formats. */
    FormattingConversionService newConversionService() {
        FormattingConversionService service = setUp.mvcConversionService();
        if (service == beans.getBean("mvcConversionService")) {
            // A configuration class with proxied bean methods gives the application's own service again.
            service = new DefaultFormattingConversionService();
            SpringInternals.call(setUp, "addFormatters", service);
        }
        return service;
    }

    RequestMappingHandlerMapping newMapping() {
        return newLike(mapping, RequestMappingHandlerMapping::new, "createRequestMappingHandlerMapping");
    }

    RequestMappingHandlerAdapter newAdapter() {
        return newLike(adapter, RequestMappingHandlerAdapter::new, "createRequestMappingHandlerAdapter");
    }

    ExceptionHandlerExceptionResolver newExceptionResolver() {
        Object live = beans.getBean(DispatcherServlet.HANDLER_EXCEPTION_RESOLVER_BEAN_NAME);
        return (live instanceof HandlerExceptionResolverComposite all
                        ? all.getExceptionResolvers().stream()
                        : Stream.of(live))
                .filter(ExceptionHandlerExceptionResolver.class::isInstance)
                .findFirst()
                .map(found -> newLike(
                        (ExceptionHandlerExceptionResolver) found,
                        ExceptionHandlerExceptionResolver::new,
                        "createExceptionHandlerExceptionResolver"))
                .orElseGet(ExceptionHandlerExceptionResolver::new);
    }

    /** A subclass may hold a guard, so the mod gets one of the same class from the application's factory method. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    private <T> T newLike(T live, Supplier<T> standard, String factoryMethod) {
        T plain = standard.get();
        Class<?> type = ClassUtils.getUserClass(live);
        if (type == plain.getClass()) {
            return plain;
        }
        Object made = SpringInternals.call(setUp, factoryMethod);
        if (made != live && type.isInstance(made)) {
            return (T) Objects.requireNonNull(made);
        }
        unsupported.add(type);
        return plain;
    }

    /** A class of the application's MVC of which the mod could not get an instance. */
    Optional<Class<?>> unsupportedClass() {
        return unsupported.stream().findFirst();
    }
}
