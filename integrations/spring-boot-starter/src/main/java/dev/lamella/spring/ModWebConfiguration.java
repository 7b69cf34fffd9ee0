package dev.lamella.spring;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.AnnotationAwareOrderComparator;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.http.CacheControl;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.util.DigestUtils;
import org.springframework.validation.Validator;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.config.annotation.AsyncSupportConfigurer;
import org.springframework.web.servlet.config.annotation.DefaultServletHandlerConfigurer;
import org.springframework.web.servlet.config.annotation.DelegatingWebMvcConfiguration;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** A mod's own Spring MVC, set up by the application's configurers and then by the mod's. */
@Configuration(proxyBeanMethods = false)
class ModWebConfiguration extends DelegatingWebMvcConfiguration {
    private final ApplicationContext context;
    private final ApplicationContext host;
    private List<WebMvcConfigurer> own = List.of();

    ModWebConfiguration(ApplicationContext context) {
        this.context = context;
        this.host = Objects.requireNonNull(context.getParent());
    }

    /** The injected list lacks each configurer of the application that has the name of one of the mod's beans. */
    @Override
    @Autowired(required = false)
    public void setConfigurers(List<WebMvcConfigurer> injected) {
        own = inOrder(context, WebMvcConfigurer.class);
        super.setConfigurers(inOrder(host, WebMvcConfigurer.class));
        super.setConfigurers(own);
    }

    /** A context's own beans of a type, without its parent's. */
    static <T> List<T> inOrder(ApplicationContext owner, Class<T> type) {
        return owner.getBeansOfType(type).values().stream()
                .sorted(AnnotationAwareOrderComparator.INSTANCE)
                .toList();
    }

    /** Spring finds the application's {@link MappedInterceptor} beans itself, but for those that a name of the mod's hides. */
    @Override
    protected void addInterceptors(InterceptorRegistry registry) {
        host.getBeansOfType(MappedInterceptor.class).forEach((name, interceptor) -> {
            if (context.containsLocalBean(name)) {
                registry.addInterceptor(interceptor);
            }
        });
        super.addInterceptors(registry);
    }

    @Override
    protected void addViewControllers(ViewControllerRegistry registry) {
        own.forEach(configurer -> configurer.addViewControllers(registry));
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
        own.forEach(configurer -> configurer.addResourceHandlers(registry));
    }

    @Override
    protected void configureDefaultServletHandling(DefaultServletHandlerConfigurer configurer) {}

    @Override
    protected void configureMessageConverters(HttpMessageConverters.ServerBuilder builder) {
        super.configureMessageConverters(builder);
        builder.configureMessageConvertersList(JsonConverters::replaceWithCopies);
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
        return host.getBean(DispatcherServlet.LOCALE_RESOLVER_BEAN_NAME, LocaleResolver.class);
    }
}
