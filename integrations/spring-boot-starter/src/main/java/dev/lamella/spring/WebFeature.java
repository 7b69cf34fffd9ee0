package dev.lamella.spring;

import dev.lamella.api.ModEvent;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.springframework.web.context.ServletContextAware;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.context.request.RequestScope;
import org.springframework.web.context.request.SessionScope;
import org.springframework.web.context.support.ServletContextAwareProcessor;
import org.springframework.web.context.support.WebApplicationContextUtils;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.util.pattern.PathPatternParser;

/** Gives each mod a {@link DispatcherServlet} of its own, behind the {@link ModHandlerMapping}. */
final class WebFeature implements ContextFeature {
    static final String STATIC = "static/";

    private final WebApplicationContext host;
    private final ClassLoader hostLoader;
    private final ModHandlerMapping mapping;

    WebFeature(WebApplicationContext host, ModHandlerMapping mapping) {
        this.host = host;
        this.hostLoader = Objects.requireNonNull(host.getClassLoader());
        this.mapping = mapping;
    }

    @Override
    public void configure(ModApplicationContext context) {
        context.getBeanFactory().addBeanPostProcessor(new ServletContextAwareProcessor(servletContext()));
        context.getBeanFactory().ignoreDependencyInterface(ServletContextAware.class);
        WebApplicationContextUtils.registerWebApplicationScopes(context.getBeanFactory());
        context.getBeanFactory()
                .registerScope(WebApplicationContext.SCOPE_REQUEST, new ModWebScope(new RequestScope()));
        context.getBeanFactory()
                .registerScope(
                        WebApplicationContext.SCOPE_SESSION, context.mod.own(new ModWebScope(new SessionScope())));
        context.register(ModWebConfiguration.class);
    }

    private ServletContext servletContext() {
        return Objects.requireNonNull(host.getServletContext());
    }

    @Override
    public void started(ModApplicationContext context) throws ServletException {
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
        for (String file : context.files) {
            if (file.startsWith(STATIC)) {
                String path = "/" + file.substring(STATIC.length());
                routes.add(new Route(name, path, null, Set.of("GET")));
                if (hostLoader.getResource(file) != null) {
                    applications.add(new Route(Route.APPLICATION, path, null, Set.of("GET")));
                }
            }
        }
        var servlet = new ModServlet(context, servletContext());
        servlet.init(servlet.new Settings());
        context.mod.own(mapping.add(context.mod, routes, servlet, applications));
        context.mod.events().on(ModEvent.class, event -> {
            if (event.step() == ModEvent.Step.READY && event.mod().name().equals(name)) {
                mapping.publish(name, routes);
            }
        });
    }
}
