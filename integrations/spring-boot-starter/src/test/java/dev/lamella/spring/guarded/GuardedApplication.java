package dev.lamella.spring.guarded;

import dev.lamella.spring.guarded.api.AdminOnly;
import dev.lamella.spring.guarded.api.Audited;
import dev.lamella.spring.guarded.api.Tenant;
import dev.lamella.spring.guarded.api.Wrapped;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.aopalliance.intercept.MethodInterceptor;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;
import org.aspectj.lang.annotation.Pointcut;
import org.springframework.aop.Advisor;
import org.springframework.aop.aspectj.AspectJExpressionPointcutAdvisor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.annotation.AnnotationMatchingPointcut;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Role;
import org.springframework.context.annotation.Scope;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.security.access.PermissionEvaluator;
import org.springframework.security.access.expression.DenyAllPermissionEvaluator;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchyImpl;
import org.springframework.security.authorization.AuthorityAuthorizationManager;
import org.springframework.security.authorization.method.AuthorizationManagerBeforeMethodInterceptor;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.annotation.AnnotationTemplateExpressionDefaults;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.RollbackOn;
import org.springframework.ui.Model;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.CorsRegistry;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** An application that has every usual kind of guard, configured in Spring Boot's usual way. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableMethodSecurity(securedEnabled = true, jsr250Enabled = true)
@EnableTransactionManagement(order = 0, rollbackOn = RollbackOn.ALL_EXCEPTIONS)
@EnableCaching
@Import(Users.class)
public class GuardedApplication {
    static ResponseStatusException locked() {
        return new ResponseStatusException(HttpStatus.LOCKED);
    }

    @Bean
    static RoleHierarchy roles() {
        return RoleHierarchyImpl.fromHierarchy("ROLE_ADMIN > ROLE_CLERK");
    }

    @Bean
    static AnnotationTemplateExpressionDefaults templateDefaults() {
        return new AnnotationTemplateExpressionDefaults();
    }

    @Bean
    static PermissionEvaluator permissions() {
        return new DenyAllPermissionEvaluator() {
            @Override
            public boolean hasPermission(Authentication user, Object target, Object permission) {
                return user.getName().equals(target);
            }
        };
    }

    @Bean
    CacheManager cacheManager() {
        return new ConcurrentMapCacheManager();
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static Advisor adminOnly() {
        return new AuthorizationManagerBeforeMethodInterceptor(
                new AnnotationMatchingPointcut(null, AdminOnly.class, true),
                AuthorityAuthorizationManager.hasRole("ADMIN"));
    }

    @Bean
    static Advisor destructive() {
        var advisor = new AspectJExpressionPointcutAdvisor();
        advisor.setExpression("execution(* feature..*.purge*(..))");
        advisor.setAdvice((MethodInterceptor) call -> {
            throw locked();
        });
        return advisor;
    }

    @Aspect
    @Component("guard")
    static class Guard {
        @Pointcut(
                "@annotation(dev.lamella.spring.guarded.api.Closed) || @annotation(dev.lamella.spring.guarded.Internal)")
        void closed() {}

        @Before("closed() || bean(sealed*)")
        void refuse() {
            throw locked();
        }

        @Around("execution(String feature..*.shout*(..))")
        Object shout(ProceedingJoinPoint call) throws Throwable {
            return call.proceed() + "!";
        }
    }

    @Bean
    static BeanPostProcessor wrapper() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (!bean.getClass().isAnnotationPresent(Wrapped.class)) {
                    return bean;
                }
                var proxy = new ProxyFactory(bean);
                proxy.addAdvice((MethodInterceptor) call -> {
                    throw locked();
                });
                return proxy.getProxy();
            }
        };
    }

    @Aspect("perthis(execution(* feature..*.once*(..)))")
    @Component
    @Scope("prototype")
    static class OncePerBean {
        private boolean used;

        @Before("execution(* feature..*.once*(..))")
        void refuseASecondCall() {
            if (used) {
                throw locked();
            }
            used = true;
        }
    }

    /** Asks the bean factory about each bean, and fills a field before the bean is initialized. */
    @Component
    static class Asking implements InstantiationAwareBeanPostProcessor {
        private final ApplicationContext context;

        Asking(ApplicationContext context) {
            this.context = context;
        }

        @Override
        public boolean postProcessAfterInstantiation(Object bean, String name) {
            if (context.containsBeanDefinition(name)
                    && context.findAnnotationOnBean(name, Controller.class) != null
                    && name.equals("asked")) {
                new DirectFieldAccessor(bean).setPropertyValue("answer", "filled");
            }
            return true;
        }
    }

    @Component("hostRules")
    public static class HostRules {
        public boolean isClerk(String name) {
            return name.equals("clerk");
        }
    }

    @Bean
    WebMvcConfigurer webConfig() {
        return new WebMvcConfigurer() {
            @Override
            public void addInterceptors(InterceptorRegistry registry) {
                var left = new AtomicInteger(2);
                registry.addInterceptor(new Refusing(handler -> left.getAndDecrement() <= 0))
                        .addPathPatterns("/limited/**");
                registry.addInterceptor(new Refusing(handler -> true)).addPathPatterns("/signed-in/closed");
                registry.addInterceptor(new Refusing(handler ->
                        handler instanceof HandlerMethod method && method.hasMethodAnnotation(Audited.class)));
            }

            @Override
            public void addCorsMappings(CorsRegistry registry) {
                registry.addMapping("/signed-in/closed").allowedOrigins("https://shop.example");
                registry.addMapping("/signed-in/cors").allowedOrigins("https://shop.example");
            }

            @Override
            public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
                resolvers.add(new TenantResolver());
            }
        };
    }

    @Bean
    MappedInterceptor mapped() {
        return new MappedInterceptor(new String[] {"/mapped/**"}, new Refusing(handler -> true));
    }

    /** Answers 423 for some handlers. */
    public record Refusing(Predicate<Object> refuses) implements HandlerInterceptor {
        @Override
        public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
            if (refuses.test(handler)) {
                throw locked();
            }
            return true;
        }
    }

    /** Gives every request the same tenant. */
    public static final class TenantResolver implements HandlerMethodArgumentResolver {
        @Override
        public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == Tenant.class;
        }

        @Override
        public Object resolveArgument(
                MethodParameter parameter,
                ModelAndViewContainer model,
                NativeWebRequest request,
                WebDataBinderFactory binders) {
            return new Tenant("acme");
        }
    }

    @RestControllerAdvice(name = "errors")
    static class Errors extends Mask {
        @InitBinder
        void forbid(WebDataBinder binder) {
            binder.setAllowedFields("name");
        }

        @ExceptionHandler
        ResponseEntity<String> on(NoSuchElementException e) {
            return ResponseEntity.status(410).body("gone");
        }
    }

    @Bean
    HandlerExceptionResolver teapot() {
        return (request, response, handler, failure) -> {
            if (!(failure instanceof ArithmeticException)) {
                return null;
            }
            response.setStatus(418);
            return new ModelAndView();
        };
    }

    /** A library's object with a cache that a test can look into. */
    @Bean
    SpringObjenesis objenesis() {
        return new SpringObjenesis();
    }

    /** Data of the application's, in a field that looks like a library's cache. */
    @Component
    public static class Registry {
        public final Map<Class<?>, String> cache = new ConcurrentHashMap<>();
    }

    @Controller
    static class Pages {
        @GetMapping("/page")
        String page(Model model) {
            model.addAttribute("item", Map.of("name", "the host's"));
            return "page";
        }

        @GetMapping("/limited/host")
        @ResponseBody
        String limited() {
            return "in";
        }
    }
}
