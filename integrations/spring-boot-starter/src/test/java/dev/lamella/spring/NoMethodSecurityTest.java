package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.spring.guarded.Users;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchyImpl;

/** An application that has not enabled method security. */
class NoMethodSecurityTest extends InAnApplication {
    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @Import(Users.class)
    static class Host {
        @Bean
        static RoleHierarchy roles() {
            return RoleHierarchyImpl.fromHierarchy("ROLE_ADMIN > ROLE_CLERK");
        }
    }

    @Override
    Class<?> host() {
        return Host.class;
    }

    @Test
    void aModsAnnotationsAreStillEnforced() {
        install(mod("a", """
                @Component("rules") class Rules { public String role() { return "CLERK"; } }
                @RestController class Web {
                    @GetMapping("/pre") @PreAuthorize("hasRole(@rules.role())") String pre() { return "in"; }
                    @GetMapping("/post") @PostAuthorize("hasRole('CLERK')") String post() { return "in"; }
                    @GetMapping("/secured") @Secured("ROLE_CLERK") String secured() { return "in"; }
                    @GetMapping("/allowed") @RolesAllowed("CLERK") String allowed() { return "in"; }
                }"""));
        for (String path : List.of("/pre", "/post", "/secured", "/allowed")) {
            assertThat(List.of(get(path), get(path, "guest"), get(path, "admin")))
                    .as(path)
                    .containsExactly("401", "403", "in");
        }
    }
}
