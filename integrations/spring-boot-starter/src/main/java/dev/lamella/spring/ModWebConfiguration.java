package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import jakarta.annotation.PostConstruct;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.AnnotationAwareOrderComparator;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.expression.BeanResolver;
import org.springframework.format.support.FormattingConversionService;
import org.springframework.http.CacheControl;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.stereotype.Controller;
import org.springframework.util.ClassUtils;
import org.springframework.util.DigestUtils;
import org.springframework.validation.Validator;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsConfigurationSource;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.FlashMapManager;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.config.annotation.AsyncSupportConfigurer;
import org.springframework.web.servlet.config.annotation.DefaultServletHandlerConfigurer;
import org.springframework.web.servlet.config.annotation.DelegatingWebMvcConfiguration;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.handler.AbstractHandlerMapping;
import org.springframework.web.servlet.handler.MappedInterceptor;
import org.springframework.web.servlet.mvc.method.annotation.ExceptionHandlerExceptionResolver;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/** A mod's own Spring MVC. It has all that the application's has, and then what the mod's configurers add. */
@Configuration(proxyBeanMethods = false)
class ModWebConfiguration extends DelegatingWebMvcConfiguration implements SmartInitializingSingleton {
    private final ModApplicationContext context;
    private final HostMvc host;
    private final List<HandlerMethodArgumentResolver> addedResolvers = new ArrayList<>();
    private final List<HandlerMethodReturnValueHandler> addedHandlers = new ArrayList<>();
    private boolean hasConfigurer;

    ModWebConfiguration(ApplicationContext context) {
        this.context = (ModApplicationContext) context;
        this.host = new HostMvc(this.context.hostBeans());
    }

    /** The injected list also has the application's configurers, which its own configuration runs. */
    @Override
    @Autowired(required = false)
    public void setConfigurers(List<WebMvcConfigurer> injected) {}

    @PostConstruct
    void addConfigurers() {
        hasConfigurer =
                Stream.of(context.getBeanNamesForType(WebMvcConfigurer.class)).anyMatch(context::isDeclaredByTheMod);
        super.setConfigurers(List.of(host.configurer()));
        super.setConfigurers(inOrder(context, WebMvcConfigurer.class));
    }

    /** A context's own beans of a type, without its parent's. */
    static <T> List<T> inOrder(ApplicationContext owner, Class<T> type) {
        return owner.getBeansOfType(type).values().stream()
                .sorted(AnnotationAwareOrderComparator.INSTANCE)
                .toList();
    }

    @Override
    protected RequestMappingHandlerMapping createRequestMappingHandlerMapping() {
        return host.newMapping();
    }

    /** Spring does not tell which body advice was set on the application's adapter directly. It finds the beans itself. */
    @Override
    protected RequestMappingHandlerAdapter createRequestMappingHandlerAdapter() {
        RequestMappingHandlerAdapter adapter = host.newAdapter();
        for (Object advice : (List<?>) SpringInternals.field(host.adapter, "requestResponseBodyAdvice")) {
            if (advice.getClass().getName().startsWith("org.springframework.web.")) {
                continue;
            }
            if (advice instanceof RequestBodyAdvice request) {
                adapter.setRequestBodyAdvice(List.of(request));
            } else if (advice instanceof ResponseBodyAdvice<?> response) {
                adapter.setResponseBodyAdvice(List.of(response));
            }
        }
        adapter.setSupportedMethods(host.adapter.getSupportedMethods());
        adapter.setRequireSession(host.adapter.isRequireSession());
        return adapter;
    }

    @Override
    protected ExceptionHandlerExceptionResolver createExceptionHandlerExceptionResolver() {
        return host.newExceptionResolver();
    }

    /** Spring finds the application's {@link MappedInterceptor} beans itself, but for those that a name of the mod's hides. */
    @Override
    protected void addInterceptors(InterceptorRegistry registry) {
        Collection<MappedInterceptor> found = BeanFactoryUtils.beansOfTypeIncludingAncestors(
                        context, MappedInterceptor.class, true, false)
                .values();
        host.interceptors().stream()
                .filter(interceptor -> !(interceptor instanceof MappedInterceptor mapped && found.contains(mapped)))
                .forEach(interceptor -> registry.addInterceptor(interceptor).order(Ordered.HIGHEST_PRECEDENCE));
        super.addInterceptors(registry);
    }

    @Override
    protected void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        Stream.ofNullable(host.adapter.getCustomArgumentResolvers())
                .flatMap(List::stream)
                .forEach(resolver -> resolvers.add(withModBeans(resolver)));
        super.addArgumentResolvers(addedResolvers);
        resolvers.addAll(addedResolvers);
    }

    /** The expression of an {@code @AuthenticationPrincipal} or the like may name a bean of the mod. */
    private HandlerMethodArgumentResolver withModBeans(HandlerMethodArgumentResolver resolver) {
        if (!resolver.getClass().getName().startsWith("org.springframework.security.")
                || !ClassUtils.hasMethod(resolver.getClass(), "setBeanResolver", BeanResolver.class)) {
            return resolver;
        }
        HandlerMethodArgumentResolver copy = SpringInternals.copyOf(resolver);
        SpringInternals.call(copy, "setBeanResolver", new BeanFactoryResolver(context));
        return copy;
    }

    @Override
    protected void addReturnValueHandlers(List<HandlerMethodReturnValueHandler> handlers) {
        Stream.ofNullable(host.adapter.getCustomReturnValueHandlers()).forEach(handlers::addAll);
        super.addReturnValueHandlers(addedHandlers);
        handlers.addAll(addedHandlers);
    }

    @Override
    protected void configureErrorResponseInterceptors(List<ErrorResponse.Interceptor> interceptors) {
        interceptors.addAll(host.adapter.getErrorResponseInterceptors());
        super.configureErrorResponseInterceptors(interceptors);
    }

    @Bean
    @Override
    public FormattingConversionService mvcConversionService() {
        FormattingConversionService service = host.newConversionService();
        ApplicationConversionService.addBeans(service, context.getBeanFactory());
        if (context.containsLocalBean("jpaMappingContext")) {
            JpaRepositories.addConverter(context, service);
        }
        addFormatters(service);
        return service;
    }

    /** The application's initializer may forbid fields or add editors. Only its converters and its validator are replaced. */
    @Override
    protected ConfigurableWebBindingInitializer getConfigurableWebBindingInitializer(
            FormattingConversionService conversions, Validator validator) {
        if (!(host.adapter.getWebBindingInitializer() instanceof ConfigurableWebBindingInitializer hosts)) {
            return super.getConfigurableWebBindingInitializer(conversions, validator);
        }
        ConfigurableWebBindingInitializer initializer = SpringInternals.copyOf(hosts);
        if (hosts.getConversionService() == context.hostBeans().getBean("mvcConversionService")) {
            initializer.setConversionService(conversions);
        }
        if (hosts.getValidator() == null
                || context.libraries.isSprings(hosts.getValidator().getClass())) {
            initializer.setValidator(validator);
        }
        Optional.ofNullable(getMessageCodesResolver()).ifPresent(initializer::setMessageCodesResolver);
        return initializer;
    }

    /** Takes over what the application has changed in its MVC beans after they were made. */
    @Override
    public void afterSingletonsInstantiated() {
        var adapter = context.getBean("requestMappingHandlerAdapter", RequestMappingHandlerAdapter.class);
        adapter.setArgumentResolvers(
                arrangedLike(host.adapter.getArgumentResolvers(), adapter.getArgumentResolvers(), addedResolvers));
        adapter.setReturnValueHandlers(
                arrangedLike(host.adapter.getReturnValueHandlers(), adapter.getReturnValueHandlers(), addedHandlers));
        if (!(host.adapter.getWebBindingInitializer() instanceof ConfigurableWebBindingInitializer)) {
            adapter.setWebBindingInitializer(host.adapter.getWebBindingInitializer());
        }
        context.getBeansOfType(AbstractHandlerMapping.class).values().forEach(this::addHostsCors);
        host.unsupportedClass().ifPresent(this::refuseControllers);
    }

    /**
     * The application's list, in which each element is replaced by the mod's element of the same class, if there is one. What the
     * mod's configurers have added keeps its place before the element that follows it.
     */
    private static <T> List<T> arrangedLike(@Nullable List<T> hosts, @Nullable List<T> mods, List<T> added) {
        List<T> all = Objects.requireNonNull(mods);
        List<T> unused = new ArrayList<>(all);
        unused.removeAll(added);
        List<T> arranged = new ArrayList<>();
        for (T element : Objects.requireNonNull(hosts)) {
            T twin = unused.stream()
                    .filter(other -> other.getClass() == element.getClass())
                    .findFirst()
                    .orElse(element);
            unused.remove(twin);
            arranged.add(twin);
        }
        int place = added.isEmpty() ? -1 : arranged.indexOf(all.get(all.indexOf(added.get(0)) + added.size()));
        arranged.addAll(place < 0 ? arranged.size() : place, added);
        return arranged;
    }

    /** As in one application, the first rule whose path matches decides. */
    private void addHostsCors(AbstractHandlerMapping mapping) {
        CorsConfigurationSource hosts = host.mapping.getCorsConfigurationSource();
        CorsConfigurationSource mods = mapping.getCorsConfigurationSource();
        if (hosts != null) {
            mapping.setCorsConfigurationSource(request -> {
                CorsConfiguration rule = hosts.getCorsConfiguration(request);
                return rule != null || mods == null ? rule : mods.getCorsConfiguration(request);
            });
        }
        mapping.setCorsProcessor(host.mapping.getCorsProcessor());
    }

    private void refuseControllers(Class<?> unsupported) {
        for (String controller : context.getBeanNamesForAnnotation(Controller.class)) {
            throw new ModRefusal(
                    "its controller " + context.declarerOf(controller) + " would be served without the application's "
                            + unsupported.getName()
                            + ". Have the application return a new instance of that class from a WebMvcRegistrations bean,"
                            + " or from the create method of its WebMvcConfigurationSupport.");
        }
    }

    /** Builds often give all files of a jar one fixed date, so a browser is told of a change by the content. */
    @Override
    protected void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/**")
                .addResourceLocations("classpath:/" + WebFeature.STATIC)
                .setCacheControl(CacheControl.noCache())
                .setUseLastModified(false)
                .setEtagGenerator(file -> {
                    try (InputStream in = file.getInputStream()) {
                        return DigestUtils.md5DigestAsHex(in);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        super.addResourceHandlers(registry);
    }

    @Override
    protected void configureDefaultServletHandling(DefaultServletHandlerConfigurer configurer) {}

    /** Only a mod that has a configurer needs converters of its own. */
    @Override
    @SuppressWarnings("removal")
    protected void configureMessageConverters(List<HttpMessageConverter<?>> converters) {
        if (!hasConfigurer) {
            converters.addAll(host.adapter.getMessageConverters());
        } else {
            super.configureMessageConverters(converters);
        }
    }

    @Override
    @SuppressWarnings("removal")
    protected void extendMessageConverters(List<HttpMessageConverter<?>> converters) {
        if (hasConfigurer) {
            super.extendMessageConverters(converters);
        }
    }

    @Override
    protected void configureAsyncSupport(AsyncSupportConfigurer configurer) {
        super.configureAsyncSupport(configurer);
        if (context.containsLocalBean("modTaskExecutor")) {
            configurer.setTaskExecutor(context.getBean("modTaskExecutor", AsyncTaskExecutor.class));
        }
    }

    @Override
    protected @Nullable Validator getValidator() {
        Validator configured = super.getValidator();
        return configured == null && context.containsLocalBean("modValidator")
                ? context.getBean("modValidator", Validator.class)
                : configured;
    }

    @Bean
    @Override
    public LocaleResolver localeResolver() {
        return context.hostBeans().getBean(DispatcherServlet.LOCALE_RESOLVER_BEAN_NAME, LocaleResolver.class);
    }

    @Bean
    @Override
    public FlashMapManager flashMapManager() {
        return context.hostBeans().getBean(DispatcherServlet.FLASH_MAP_MANAGER_BEAN_NAME, FlashMapManager.class);
    }
}
