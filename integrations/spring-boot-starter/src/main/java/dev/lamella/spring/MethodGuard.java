package dev.lamella.spring;

import jakarta.annotation.security.DenyAll;
import jakarta.annotation.security.RolesAllowed;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.ApplicationContext;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.core.MethodClassKey;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.expression.EvaluationContext;
import org.springframework.expression.Expression;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.security.access.PermissionEvaluator;
import org.springframework.security.access.annotation.Secured;
import org.springframework.security.access.expression.method.DefaultMethodSecurityExpressionHandler;
import org.springframework.security.access.expression.method.MethodSecurityExpressionHandler;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PostFilter;
import org.springframework.security.access.prepost.PreFilter;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.authorization.AuthorizationEventPublisher;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.authorization.AuthorizationManagerFactory;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.authorization.DefaultAuthorizationManagerFactory;
import org.springframework.security.authorization.ExpressionAuthorizationDecision;
import org.springframework.security.config.core.GrantedAuthorityDefaults;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Enforces the method security annotations of one mod, with the application's expression handler, role hierarchy and permission
 * evaluator. Spring Security's own interceptors keep each method that they have seen in a static cache, and so the mod.
 */
final class MethodGuard implements MethodInterceptor {
    private final ApplicationContext context;
    private final SingletonSupplier<Policy> policy;
    private final Map<MethodClassKey, List<Rule>> rules = new ConcurrentHashMap<>();

    /** An annotation, as an expression. */
    private record Rule(Class<? extends Annotation> kind, Expression expression, String filterTarget) {}

    /** What the application has configured. It is looked up at the first call, when all beans are made. */
    private record Policy(
            MethodSecurityExpressionHandler handler,
            SecurityContextHolderStrategy holder,
            @Nullable AuthorizationEventPublisher publisher) {}

    MethodGuard(ApplicationContext context) {
        this.context = context;
        this.policy = SingletonSupplier.of(() -> new Policy(
                context.getBeanProvider(MethodSecurityExpressionHandler.class).getIfAvailable(this::defaultHandler),
                context.getBeanProvider(SecurityContextHolderStrategy.class)
                        .getIfAvailable(SecurityContextHolder::getContextHolderStrategy),
                context.getBeanProvider(AuthorizationEventPublisher.class).getIfAvailable()));
    }

    private MethodSecurityExpressionHandler defaultHandler() {
        var roles = new DefaultAuthorizationManagerFactory<MethodInvocation>();
        context.getBeanProvider(RoleHierarchy.class).ifAvailable(roles::setRoleHierarchy);
        if (ClassUtils.isPresent(
                "org.springframework.security.config.core.GrantedAuthorityDefaults", context.getClassLoader())) {
            context.getBeanProvider(GrantedAuthorityDefaults.class)
                    .ifAvailable(defaults -> roles.setRolePrefix(defaults.getRolePrefix()));
        }
        ObjectProvider<AuthorizationManagerFactory<MethodInvocation>> custom = context.getBeanProvider(
                ResolvableType.forClassWithGenerics(AuthorizationManagerFactory.class, MethodInvocation.class));
        var handler = new DefaultMethodSecurityExpressionHandler();
        handler.setAuthorizationManagerFactory(custom.getIfAvailable(() -> roles));
        context.getBeanProvider(PermissionEvaluator.class).ifAvailable(handler::setPermissionEvaluator);
        return handler;
    }

    @Override
    public @Nullable Object invoke(MethodInvocation call) throws Throwable {
        Class<?> type = AopProxyUtils.ultimateTargetClass(Objects.requireNonNull(call.getThis()));
        List<Rule> all = rules.computeIfAbsent(
                new MethodClassKey(call.getMethod(), type),
                key -> MethodRules.of(call.getMethod(), type).stream()
                        .map(this::parse)
                        .toList());
        MethodSecurityExpressionHandler handler = policy.obtain().handler();
        EvaluationContext scope = handler.createEvaluationContext(this::authentication, call);
        if (scope instanceof StandardEvaluationContext standard) {
            standard.setBeanResolver(new BeanFactoryResolver(context));
        }
        for (Rule rule : all) {
            if (rule.kind() == PreFilter.class) {
                handler.filter(filterTarget(rule, call, scope), rule.expression(), scope);
            } else if (rule.kind() != PostFilter.class && rule.kind() != PostAuthorize.class) {
                require(rule, call, scope);
            }
        }
        Object result = call.proceed();
        for (Rule rule : all) {
            if (rule.kind() == PostFilter.class && result != null) {
                result = handler.filter(result, rule.expression(), scope);
            } else if (rule.kind() == PostAuthorize.class) {
                handler.setReturnObject(result, scope);
                require(rule, call, scope);
            }
        }
        return result;
    }

    private Rule parse(MergedAnnotation<Annotation> annotation) {
        Class<? extends Annotation> kind = annotation.getType();
        String text;
        if (kind == DenyAll.class) {
            text = "denyAll()";
        } else if (kind == Secured.class || kind == RolesAllowed.class) {
            text = Stream.of(annotation.getStringArray("value"))
                    .map(name -> "'" + name.replace("'", "''") + "'")
                    .collect(Collectors.joining(",", kind == Secured.class ? "hasAnyAuthority(" : "hasAnyRole(", ")"));
        } else {
            text = MethodRules.expressionOf(annotation);
        }
        return new Rule(
                kind,
                policy.obtain().handler().getExpressionParser().parseExpression(text),
                annotation.getValue("filterTarget", String.class).orElse(""));
    }

    private static Object filterTarget(Rule rule, MethodInvocation call, EvaluationContext scope) {
        Object target = !rule.filterTarget().isEmpty()
                ? scope.lookupVariable(rule.filterTarget())
                : call.getArguments().length == 1 ? call.getArguments()[0] : null;
        if (target == null || target.getClass().isArray()) {
            throw new IllegalArgumentException(
                    "@PreFilter of " + call.getMethod() + " needs one collection as its filterTarget.");
        }
        return target;
    }

    private void require(Rule rule, MethodInvocation call, EvaluationContext scope) {
        Object answer = rule.expression().getValue(scope);
        if (answer instanceof AuthorizationManager<?> manager) {
            answer = ask(manager, call);
        }
        AuthorizationResult result = answer instanceof AuthorizationResult given
                ? given
                : new ExpressionAuthorizationDecision(Boolean.TRUE.equals(answer), rule.expression());
        AuthorizationEventPublisher publisher = policy.obtain().publisher();
        if (publisher != null) {
            publisher.publishAuthorizationEvent(this::authentication, call, result);
        }
        if (!result.isGranted()) {
            throw new AuthorizationDeniedException("Access Denied", result);
        }
    }

    @SuppressWarnings("unchecked")
    private @Nullable AuthorizationResult ask(AuthorizationManager<?> manager, MethodInvocation call) {
        return ((AuthorizationManager<MethodInvocation>) manager).authorize(this::authentication, call);
    }

    private Authentication authentication() {
        Authentication authentication = policy.obtain().holder().getContext().getAuthentication();
        if (authentication == null) {
            throw new AuthenticationCredentialsNotFoundException("No authentication was found in the security context");
        }
        return authentication;
    }
}
