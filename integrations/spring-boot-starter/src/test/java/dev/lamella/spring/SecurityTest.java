package dev.lamella.spring;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A mod is as well guarded as the application's own code. */
class SecurityTest extends InAnApplication {
    private List<String> asEach(String path) {
        return List.of(get(path), get(path, "guest"), get(path, "clerk"), get(path, "admin"));
    }

    @Test
    void filtersInterceptorsAndResolversApplyEvenIfTheModUsesTheirBeanNames() {
        install(mod("a", """
                @Configuration class WebConfig implements WebMvcConfigurer { @Bean String audit() { return ""; } }
                @RestController class Web {
                    @GetMapping({"/admin/a", "/closed/a", "/audited/a"}) String get() { return "in"; }
                    @GetMapping("/me") String me(@AuthenticationPrincipal(expression = "username") String name) { return name; }
                }""").resource("static/admin/a.txt", "in").resource("static/closed/a.txt", "in"));
        assertThat(asEach("/admin/a")).containsExactly("401", "403", "403", "in");
        assertThat(asEach("/admin/a.txt")).containsExactly("401", "403", "403", "in");
        assertThat(List.of(get("/closed/a"), get("/closed/a.txt"), get("/audited/a")))
                .containsOnly("423");
        assertThat(get("/me?name=admin", "guest")).isEqualTo("guest");
    }

    @Test
    void eachMethodAnnotationIsEnforcedWithTheApplicationsRoles() {
        install(mod("a", """
                @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @PreAuthorize("hasRole('{value}')") @interface Needs { String value(); }
                interface Contract { @PreAuthorize("hasRole('CLERK')") String inherited(); }
                @Component("rules") class Rules { public boolean allow(String name) { return name.equals("guest"); } }
                @RestController class Web implements Contract {
                    @GetMapping("/pre") @PreAuthorize("hasRole('CLERK')") String pre() { return "in"; }
                    @GetMapping("/secured") @Secured("ROLE_CLERK") String secured() { return "in"; }
                    @GetMapping("/allowed") @RolesAllowed("CLERK") String allowed() { return "in"; }
                    @GetMapping("/template") @Needs("CLERK") String template() { return "in"; }
                    @GetMapping("/inherited") public String inherited() { return "in"; }
                    @GetMapping("/bean") @PreAuthorize("@rules.allow(#name)") String bean(String name) { return "in"; }
                    @GetMapping("/post") @PostAuthorize("returnObject == authentication.name") String post() { return "clerk"; }
                    @GetMapping("/out") @PostFilter("filterObject == authentication.name") List<String> out() { return new ArrayList<>(List.of("guest", "clerk")); }
                    @GetMapping("/in") @PreFilter("filterObject == authentication.name") List<String> in(@RequestParam List<String> names) { return names; }
                }
                @RestController @RolesAllowed("CLERK") class Whole {
                    @GetMapping("/class") String any() { return "in"; }
                    @GetMapping("/open") @PermitAll String open() { return "in"; }
                    @GetMapping("/none") @DenyAll String none() { return "in"; }
                }"""));
        for (String path : List.of("/pre", "/secured", "/allowed", "/template", "/inherited", "/class")) {
            assertThat(asEach(path)).as(path).containsExactly("401", "403", "in", "in");
        }
        assertThat(asEach("/open")).containsOnly("in");
        assertThat(asEach("/none")).containsExactly("401", "403", "403", "403");
        assertThat(asEach("/post")).containsExactly("401", "403", "clerk", "403");
        assertThat(List.of(get("/bean?name=guest"), get("/bean?name=other"))).containsExactly("in", "401");
        assertThat(List.of(get("/out", "guest"), get("/in?names=guest&names=clerk", "guest")))
                .containsOnly("[\"guest\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @Component class A { @Secured("X") private void m() {} }                         | a.A.m would have no effect
            @Component class A { @PreAuthorize("false") public final void m() {} }           | private, static or final
            @RestController @DenyAll class A { @GetMapping("/a") private void m() {} }       | private, static or final
            class A { @DenyAll public void m() {} }                                          | that class is no bean
            @Component @org.springframework.security.authorization.method.AuthorizeReturnObject class A {} | AuthorizeReturnObject, which has no effect
            @Configuration class A { @Bean jakarta.servlet.Filter guard() { return (a, b, c) -> {}; } }    | the bean guard is a Filter
            """)
    void aGuardThatWouldHaveNoEffectFailsTheMod(String classes, String message) {
        assertThat(tryToInstall(mod("a", classes))).contains(message);
    }

    @Test
    void withoutSpringSecurityAnyOfItsAnnotationsFailsTheMod() throws IOException {
        install(mod("a", "@Component class A { @PreAuthorize(\"false\") public void m() {} }"));
        var jar = new ModJar(lamella.mods().find("a").orElseThrow());
        assertThatThrownBy(() -> IdleGuards.refuseAnnotations(
                        jar, getClass().getClassLoader(), ClassLoader.getPlatformClassLoader()))
                .hasMessageContainingAll(
                        "a.A uses @org.springframework.security.access.prepost.PreAuthorize", "no Spring Security");
    }
}
