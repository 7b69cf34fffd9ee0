package dev.lamella.spring.strict;

import dev.lamella.spring.guarded.GuardedApplication.Refusing;
import dev.lamella.spring.guarded.GuardedApplication.TenantResolver;
import dev.lamella.spring.guarded.Mask;
import dev.lamella.spring.guarded.api.Closed;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInvocation;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.expression.EvaluationContext;
import org.springframework.format.FormatterRegistry;
import org.springframework.format.support.FormattingConversionService;
import org.springframework.resilience.annotation.EnableResilientMethods;
import org.springframework.security.access.expression.method.DefaultMethodSecurityExpressionHandler;
import org.springframework.security.access.expression.method.MethodSecurityExpressionHandler;
import org.springframework.security.authorization.AuthorizationManagerFactory;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.authorization.EnableMultiFactorAuthentication;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.FactorGrantedAuthority;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.validation.Validator;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;
import org.springframework.web.servlet.config.annotation.CorsRegistry;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurationSupport;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** An application that asks for a second factor, replaces parts of method security, and sets Spring MVC up by hand. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableMethodSecurity(securedEnabled = true, jsr250Enabled = true, offset = -1000)
@EnableTransactionManagement(order = 0)
@EnableMultiFactorAuthentication(authorities = {FactorGrantedAuthority.PASSWORD_AUTHORITY, "ROLE_TWO"})
@EnableResilientMethods
public class StrictApplication {
    @Bean
    SecurityFilterChain security(HttpSecurity http) {
        return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                .httpBasic(Customizer.withDefaults())
                .csrf(csrf -> csrf.disable())
                .build();
    }

    /** The user {@code admin+two} has the role {@code ADMIN} and the second factor. */
    @Bean
    UserDetailsService users() {
        return name -> User.withUsername(name)
                .password("{noop}secret")
                .roles(name.toUpperCase(Locale.ROOT).split("\\+", 0))
                .build();
    }

    @Bean
    static MethodSecurityExpressionHandler expressions(AuthorizationManagerFactory<MethodInvocation> managers) {
        var handler = new DefaultMethodSecurityExpressionHandler() {
            @Override
            public EvaluationContext createEvaluationContext(
                    Supplier<? extends Authentication> user, MethodInvocation call) {
                EvaluationContext scope = super.createEvaluationContext(user, call);
                scope.setVariable("method", call.getMethod().getName());
                return scope;
            }
        };
        handler.setAuthorizationManagerFactory(managers);
        return handler;
    }

    @Configuration
    static class Web extends WebMvcConfigurationSupport {
        @Override
        protected void addInterceptors(InterceptorRegistry registry) {
            registry.addInterceptor(new Refusing(handler -> true)).addPathPatterns("/closed/**");
        }

        @Override
        protected void addCorsMappings(CorsRegistry registry) {
            registry.addMapping("/cors").allowedOrigins("https://shop.example");
        }

        @Override
        protected void addFormatters(FormatterRegistry registry) {
            registry.addConverter(String.class, Locale.class, text -> Locale.FRENCH);
        }

        @Override
        protected RequestMappingHandlerMapping createRequestMappingHandlerMapping() {
            return new RequestMappingHandlerMapping() {
                @Override
                protected boolean isHandler(Class<?> type) {
                    return super.isHandler(type) && !type.isAnnotationPresent(Closed.class);
                }
            };
        }

        @Override
        protected RequestMappingHandlerAdapter createRequestMappingHandlerAdapter() {
            var adapter = new RequestMappingHandlerAdapter();
            adapter.setResponseBodyAdvice(List.of(new Mask()));
            return adapter;
        }

        @Override
        protected ConfigurableWebBindingInitializer getConfigurableWebBindingInitializer(
                FormattingConversionService conversions, Validator validator) {
            var initializer = new ConfigurableWebBindingInitializer() {
                @Override
                public void initBinder(WebDataBinder binder) {
                    super.initBinder(binder);
                    binder.setAllowedFields("name");
                }
            };
            initializer.setConversionService(conversions);
            initializer.setValidator(validator);
            return initializer;
        }
    }

    /** Puts a resolver ahead of Spring's own, which no configurer can do. */
    @Bean
    SmartInitializingSingleton resolverFirst(RequestMappingHandlerAdapter adapter) {
        return () -> adapter.setArgumentResolvers(
                Stream.concat(Stream.of(new TenantResolver()), adapter.getArgumentResolvers().stream())
                        .toList());
    }
}
