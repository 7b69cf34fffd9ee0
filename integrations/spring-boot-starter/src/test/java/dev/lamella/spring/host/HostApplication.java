package dev.lamella.spring.host;

import dev.lamella.spring.ModServices;
import dev.lamella.spring.host.api.Discount;
import dev.lamella.spring.host.api.OrderPlaced;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.http.ResponseEntity;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchyImpl;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** An application with each kind of guard: a filter chain, an interceptor, an argument resolver and method security. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableMethodSecurity
public class HostApplication {
    @Bean
    SecurityFilterChain security(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/admin/**")
                        .hasRole("ADMIN")
                        .anyRequest()
                        .permitAll())
                .httpBasic(Customizer.withDefaults())
                .csrf(csrf -> csrf.disable())
                .build();
    }

    @Bean
    UserDetailsService users() {
        return name -> User.withUsername(name)
                .password("{noop}secret")
                .roles(name.toUpperCase(Locale.ROOT))
                .build();
    }

    @Bean
    static RoleHierarchy roles() {
        return RoleHierarchyImpl.withDefaultRolePrefix()
                .role("ADMIN")
                .implies("CLERK")
                .build();
    }

    @Bean
    WebMvcConfigurer webConfig() {
        return new WebMvcConfigurer() {
            @Override
            public void addInterceptors(InterceptorRegistry registry) {
                registry.addInterceptor(new Closed()).addPathPatterns("/closed/**");
            }
        };
    }

    @Bean
    MappedInterceptor audit() {
        return new MappedInterceptor(new String[] {"/audited/**"}, new Closed());
    }

    private static final class Closed implements HandlerInterceptor {
        @Override
        public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
            response.setStatus(423);
            return false;
        }
    }

    @EventListener
    void on(OrderPlaced order) {
        order.heard().add("host");
    }

    @RestControllerAdvice
    static class Errors {
        @ExceptionHandler
        ResponseEntity<String> on(NoSuchElementException e) {
            return ResponseEntity.status(410).body("gone");
        }
    }

    @RestController
    static class Orders {
        private final ModServices<Discount> discounts;

        Orders(ModServices<Discount> discounts) {
            this.discounts = discounts;
        }

        @GetMapping("/discounts")
        List<Integer> discounts() {
            return discounts.stream().map(Discount::percent).toList();
        }

        @GetMapping("/orders/{id}")
        String order(@PathVariable String id) {
            return "order " + id;
        }
    }
}
