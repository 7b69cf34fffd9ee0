package dev.lamella.spring;

import dev.lamella.api.Version;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.stereotype.Controller;
import org.springframework.web.context.ServletContextAware;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.context.support.ServletContextAwareProcessor;
import org.springframework.web.context.support.WebApplicationContextUtils;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.util.pattern.PathPatternParser;

/** Gives each mod that has routes a {@link DispatcherServlet} of its own, behind the {@link ModHandlerMapping}. */
final class WebFeature implements ContextFeature {
    static final String STATIC = "static/";

    private static final String SESSIONS = "modSessions";

    private final WebApplicationContext host;
    private final ClassLoader hostLoader;
    private final ModHandlerMapping mapping;
    private final SessionCarrier carrier;

    WebFeature(WebApplicationContext host, ModHandlerMapping mapping, SessionCarrier carrier) {
        this.host = host;
        this.hostLoader = Objects.requireNonNull(host.getClassLoader());
        this.mapping = mapping;
        this.carrier = carrier;
    }

    @Override
    public void configure(ModApplicationContext context) {
        ConfigurableListableBeanFactory beans = context.getBeanFactory();
        SessionCarrier.Version sessions = context.mod.own(carrier.new Version(context));
        context.registerBean(SESSIONS, SessionCarrier.Version.class, () -> sessions, definition -> {
            definition.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
            definition.setDestroyMethodName("");
        });
        beans.addBeanPostProcessor(new ServletContextAwareProcessor(servletContext()));
        beans.ignoreDependencyInterface(ServletContextAware.class);
        WebApplicationContextUtils.registerWebApplicationScopes(beans);
        beans.registerScope(WebApplicationContext.SCOPE_REQUEST, ModWebScope.ofRequest());
        beans.registerScope(WebApplicationContext.SCOPE_SESSION, ModWebScope.ofSession(context.mod.name(), sessions));
    }

    @Override
    public void autoConfigure(ModApplicationContext context, AutoConfigurations configurations) {
        boolean hasRoutes = context.declares(WebMvcConfigurer.class)
                || context.declares(HandlerMapping.class)
                || context.jar.names().stream().anyMatch(file -> file.startsWith(STATIC))
                || Stream.of(context.getBeanDefinitionNames())
                        .anyMatch(name -> name.startsWith("/")
                                || context.findAnnotationOnBean(name, Controller.class, false) != null);
        if (hasRoutes) {
            configurations.add(ModWebConfiguration.class);
        }
    }

    private ServletContext servletContext() {
        return Objects.requireNonNull(host.getServletContext());
    }

    @Override
    public void started(ModApplicationContext context) throws ServletException {
        if (!context.containsLocalBean("mvcPatternParser")) {
            return;
        }
        String name = context.mod.name();
        PathPatternParser parser = context.getBean("mvcPatternParser", PathPatternParser.class);
        List<Route> routes = Route.ofControllers(name, context, parser);
        List<Route> applications = Route.ofControllers(Route.APPLICATION, host, parser);
        for (AbstractUrlHandlerMapping urls :
                context.getBeansOfType(AbstractUrlHandlerMapping.class).values()) {
            urls.getHandlerMap().keySet().stream()
                    .filter(path -> !path.equals("/**"))
                    .forEach(path -> routes.add(Route.of(name, path, Set.of(), parser)));
        }
        for (String file : context.jar.names()) {
            if (file.startsWith(STATIC)) {
                String path = "/" + file.substring(STATIC.length());
                routes.add(new Route(name, path, null, Set.of("GET")));
                if (hostLoader.getResource(file) != null) {
                    applications.add(new Route(Route.APPLICATION, path, null, Set.of("GET")));
                }
            }
        }
        var servlet = context.mod.own(new ModServlet(context, servletContext(), sessionsOf(context)));
        servlet.init(servlet.new Settings());
        context.mod.own(mapping.add(context.mod, routes, servlet, applications));
    }

    private static SessionCarrier.Version sessionsOf(ModApplicationContext context) {
        return context.getBean(SESSIONS, SessionCarrier.Version.class);
    }

    @Override
    public void ready(ModApplicationContext context) {
        mapping.forgetEarlierRoutes(context.mod);
        context.mod.scheduler().executor().execute(sessionsOf(context)::adoptAll);
    }
}
