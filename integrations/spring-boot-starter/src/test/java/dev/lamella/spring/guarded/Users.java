package dev.lamella.spring.guarded;

import java.util.Locale;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;

/** Lets anybody sign in, with the role of their name. */
@Configuration(proxyBeanMethods = false)
public class Users {
    @Bean
    SecurityFilterChain security(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/admin/**")
                        .hasRole("ADMIN")
                        .requestMatchers("/signed-in/**")
                        .authenticated()
                        .anyRequest()
                        .permitAll())
                .httpBasic(Customizer.withDefaults())
                .cors(Customizer.withDefaults())
                .csrf(csrf -> csrf.requireCsrfProtectionMatcher(
                        request -> request.getRequestURI().startsWith("/forms/")))
                .build();
    }

    @Bean
    UserDetailsService userDetails() {
        return name -> User.withUsername(name)
                .password("{noop}secret")
                .roles(name.toUpperCase(Locale.ROOT))
                .build();
    }
}
