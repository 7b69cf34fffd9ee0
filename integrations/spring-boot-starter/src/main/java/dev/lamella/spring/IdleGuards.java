package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.util.ClassUtils;

/** Refuses a mod that looks guarded by an annotation or a bean which nothing would enforce. */
final class IdleGuards {
    private static final String SECURITY = "org.springframework.security.";

    static final List<String> METHOD_GUARDS = List.of(
            SECURITY + "access.prepost.PreAuthorize",
            SECURITY + "access.prepost.PostAuthorize",
            SECURITY + "access.prepost.PreFilter",
            SECURITY + "access.prepost.PostFilter",
            SECURITY + "access.annotation.Secured",
            "jakarta.annotation.security.RolesAllowed",
            "jakarta.annotation.security.DenyAll");

    private static final List<String> PARAMETER_GUARDS = List.of(
            SECURITY + "core.annotation.AuthenticationPrincipal", SECURITY + "core.annotation.CurrentSecurityContext");

    private static final String ENABLE_METHOD_SECURITY =
            SECURITY + "config.annotation.method.configuration.EnableMethodSecurity";

    private static final List<String> NEVER_ENFORCED = List.of(
            SECURITY + "authorization.method.AuthorizeReturnObject",
            SECURITY + "authorization.method.HandleAuthorizationDenied",
            SECURITY + "config.annotation.web.configuration.EnableWebSecurity",
            ENABLE_METHOD_SECURITY,
            SECURITY + "config.annotation.method.configuration.EnableGlobalMethodSecurity",
            SECURITY + "config.annotation.authorization.EnableMultiFactorAuthentication",
            "jakarta.servlet.annotation.ServletSecurity",
            "jakarta.servlet.annotation.WebFilter",
            "javax.annotation.security.RolesAllowed",
            "javax.annotation.security.DenyAll");

    /** Only the application's own context is asked for beans of these types. */
    private static final List<String> IGNORED_BEANS = List.of(
            "jakarta.servlet.Filter",
            "jakarta.servlet.Servlet",
            "org.springframework.boot.web.servlet.ServletContextInitializer",
            "org.springframework.web.servlet.function.RouterFunction",
            SECURITY + "web.SecurityFilterChain",
            SECURITY + "config.annotation.web.configuration.WebSecurityCustomizer",
            SECURITY + "config.Customizer",
            SECURITY + "config.ThrowingCustomizer",
            SECURITY + "config.ObjectPostProcessor",
            SECURITY + "config.annotation.SecurityConfigurer",
            SECURITY + "config.core.GrantedAuthorityDefaults",
            SECURITY + "access.PermissionEvaluator",
            SECURITY + "access.hierarchicalroles.RoleHierarchy",
            SECURITY + "access.expression.method.MethodSecurityExpressionHandler",
            SECURITY + "authorization.AuthorizationManagerFactory",
            SECURITY + "authorization.AuthorizationEventPublisher",
            SECURITY + "core.context.SecurityContextHolderStrategy");

    private IdleGuards() {}

    /** Refuses the annotations that would have no effect whichever beans the mod makes. It runs before the old version stops. */
    static void refuseAnnotations(ModJar jar, ClassLoader mod, ClassLoader host) {
        boolean hasSecurity = ClassUtils.isPresent(ENABLE_METHOD_SECURITY, host);
        for (Map.Entry<String, Set<String>> type : jar.annotations().entrySet()) {
            for (String annotation : type.getValue()) {
                String uses = type.getKey() + " uses @" + annotation + ", ";
                if (NEVER_ENFORCED.contains(annotation)) {
                    throw new ModRefusal(uses + "which has no effect in a mod. " + wayOut(annotation));
                } else if (!hasSecurity
                        && (METHOD_GUARDS.contains(annotation) || PARAMETER_GUARDS.contains(annotation))) {
                    throw new ModRefusal(
                            uses
                                    + "which would have no effect, since the application has no Spring Security. Add spring-boot-starter-security to the application.");
                } else if (!ClassUtils.isPresent(annotation, mod) && ClassUtils.isPresent(annotation, host)) {
                    throw new ModRefusal(
                            uses + "which would have no effect, since the application does not share it. Add "
                                    + ClassUtils.getPackageName(annotation) + " to lamella.share.");
                }
            }
        }
    }

    private static String wayOut(String annotation) {
        if (annotation.startsWith("javax.")) {
            return "Use the annotation of that name from jakarta.annotation.security.";
        } else if (annotation.contains(".authorization.method.")) {
            return "Use @PostAuthorize or an @ExceptionHandler instead.";
        }
        return annotation.startsWith(SECURITY)
                ? "Move it to the application, whose security settings apply to its mods."
                : "Move that class to the application, or use a HandlerInterceptor.";
    }

    /** A guard of the application's looks for its own class of an annotation, and would not recognize a mod's copy of that class. */
    static void refuseCopiedAnnotations(ModApplicationContext context, ModJar jar, ClassLoader host) {
        ClassLoader mod = context.mod.classLoader();
        Deque<String> rest = new ArrayDeque<>();
        for (String name : context.getBeanDefinitionNames()) {
            Class<?> type = context.getType(name, false);
            if (type != null) {
                ModBeans.supertypesOf(type).map(Class::getName).forEach(rest::add);
            }
        }
        Set<String> seen = new HashSet<>();
        while (!rest.isEmpty()) {
            String type = rest.remove();
            for (String annotation : jar.annotations().getOrDefault(type, Set.of())) {
                if (seen.add(annotation) && ClassUtils.isPresent(annotation, mod)) {
                    if (ClassUtils.isPresent(annotation, host)
                            && !ClassUtils.isVisible(ClassUtils.resolveClassName(annotation, mod), host)) {
                        throw new ModRefusal(
                                type + " uses the mod's own copy of @" + annotation
                                        + ", which the application's guards would not recognize. Leave that class or its jar out of the mod, as with the scope provided.");
                    }
                    rest.add(annotation);
                }
            }
        }
    }

    static void refuseBeans(ModApplicationContext context) {
        for (String type : IGNORED_BEANS) {
            if (ClassUtils.isPresent(type, context.getClassLoader())) {
                // Boot may add a filter for the mod's templates, which the application has already.
                String[] beans = Stream.of(context.getBeanNamesForType(
                                ClassUtils.resolveClassName(type, context.getClassLoader())))
                        .filter(name -> !context.declarerOf(name).contains(".ThymeleafAutoConfiguration"))
                        .toArray(String[]::new);
                if (beans.length > 0) {
                    throw new ModRefusal("the bean " + beans[0] + " is a " + ClassUtils.getShortName(type)
                            + ", which has no effect in a mod. Move it to the application"
                            + (type.startsWith(SECURITY) ? "." : ", or use a controller or a HandlerInterceptor."));
                }
            }
        }
    }
}
