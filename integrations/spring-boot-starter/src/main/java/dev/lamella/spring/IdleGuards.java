package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Refuses a mod that looks guarded by an annotation or a bean which nothing would enforce. */
final class IdleGuards {
    private static final String SECURITY = "org.springframework.security.";

    /** Enforced by {@link MethodGuard} if the application has Spring Security. */
    private static final List<String> ENFORCED = List.of(
            SECURITY + "access.prepost.PreAuthorize",
            SECURITY + "access.prepost.PostAuthorize",
            SECURITY + "access.prepost.PreFilter",
            SECURITY + "access.prepost.PostFilter",
            SECURITY + "access.annotation.Secured",
            SECURITY + "core.annotation.AuthenticationPrincipal",
            SECURITY + "core.annotation.CurrentSecurityContext",
            "jakarta.annotation.security.RolesAllowed",
            "jakarta.annotation.security.DenyAll");

    private static final List<String> NEVER_ENFORCED = List.of(
            SECURITY + "authorization.method.AuthorizeReturnObject",
            SECURITY + "authorization.method.HandleAuthorizationDenied",
            SECURITY + "config.annotation.web.configuration.EnableWebSecurity",
            SECURITY + "config.annotation.method.configuration.EnableMethodSecurity",
            "jakarta.servlet.annotation.ServletSecurity",
            "jakarta.servlet.annotation.WebFilter",
            "javax.annotation.security.RolesAllowed",
            "javax.annotation.security.DenyAll");

    /** Only the application's own context is asked for beans of these types. */
    private static final List<String> IGNORED_BEANS = List.of(
            "jakarta.servlet.Filter",
            "jakarta.servlet.Servlet",
            "org.springframework.boot.web.servlet.ServletContextInitializer",
            SECURITY + "web.SecurityFilterChain",
            "org.springframework.web.servlet.function.RouterFunction");

    private IdleGuards() {}

    static void refuseAnnotations(ModJar jar, @Nullable ClassLoader host) throws IOException {
        refuse(
                jar,
                NEVER_ENFORCED,
                "which has no effect in a mod. Remove it: the application's filters and the usual method annotations apply without it.");
        if (!ClassUtils.isPresent(ENFORCED.get(0), host)) {
            refuse(jar, ENFORCED, "which would have no effect, since the application has no Spring Security.");
        }
    }

    private static void refuse(ModJar jar, List<String> annotations, String why) throws IOException {
        for (String annotation : annotations) {
            jar.mentioning("L" + annotation.replace('.', '/') + ";").ifPresent(type -> {
                throw new ModRefusal(type + " uses @" + annotation + ", " + why);
            });
        }
    }

    static void refuseBeans(ModApplicationContext context) {
        for (String type : IGNORED_BEANS) {
            if (ClassUtils.isPresent(type, context.getClassLoader())) {
                String[] beans =
                        context.getBeanNamesForType(ClassUtils.resolveClassName(type, context.getClassLoader()));
                if (beans.length > 0) {
                    throw new ModRefusal(
                            "the bean " + beans[0] + " is a " + ClassUtils.getShortName(type)
                                    + ", which has no effect in a mod. Move it to the application, or use a controller or a HandlerInterceptor.");
                }
            }
        }
    }
}
