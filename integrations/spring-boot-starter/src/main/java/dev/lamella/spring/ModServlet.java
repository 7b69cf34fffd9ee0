package dev.lamella.spring;

import dev.lamella.api.Registration;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.annotation.AnnotationAwareOrderComparator;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsConfigurationSource;
import org.springframework.web.cors.PreFlightRequestHandler;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.View;
import org.springframework.web.servlet.handler.HandlerExceptionResolverComposite;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.DisconnectedClientHelper;

/** The servlet of one mod. It knows only the mod's handlers, and leaves no trace of the mod in the servlet container. */
@SuppressWarnings("serial")
final class ModServlet extends DispatcherServlet implements AutoCloseable {
    /** The request attribute with the servlet that has begun an asynchronous answer. */
    private static final String ANSWERING = ModServlet.class.getName();

    private static final int MOST_CAUSES = 20;
    private static final Set<String> DENIALS = Set.of(
            "org.springframework.security.access.AccessDeniedException",
            "org.springframework.security.core.AuthenticationException");

    final List<HandlerMapping> mappings;
    final AsyncRequests asyncRequests;

    private final ModApplicationContext context;
    private final ServletContext container;
    private final SessionCarrier.Version sessions;
    private final boolean hasTemplateEngine;
    private volatile boolean closed;

    ModServlet(ModApplicationContext context, ServletContext container, SessionCarrier.Version sessions) {
        super(webViewOf(context, container));
        this.sessions = sessions;
        this.asyncRequests = new AsyncRequests(context.mod);
        this.hasTemplateEngine = context.containsLocalBean(ThymeleafFeature.VIEWS);
        this.context = context;
        this.container = container;
        this.mappings = ModWebConfiguration.inOrder(context, HandlerMapping.class);
        setPublishContext(false);
        setPublishEvents(false);
        setDetectAllHandlerExceptionResolvers(false);
    }

    private static WebApplicationContext webViewOf(ModApplicationContext context, ServletContext container) {
        var view =
                new GenericWebApplicationContext(new DefaultListableBeanFactory(context.getBeanFactory()), container) {
                    @Override
                    public ApplicationContext getParent() {
                        return context;
                    }

                    /** The inherited method would replace the application's scope in the container. */
                    @Override
                    protected void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {}
                };
        view.getBeanFactory().registerSingleton(HANDLER_EXCEPTION_RESOLVER_BEAN_NAME, exceptionResolvers(context));
        // A link that is built from a controller's name, as with #mvc.url, is looked for among this context's own
        // beans.
        Stream.<ListableBeanFactory>of(context, context.hostBeans())
                .flatMap(beans -> beans.getBeansOfType(RequestMappingHandlerMapping.class).values().stream())
                .forEach(mapping ->
                        view.getBeanFactory().registerSingleton(ObjectUtils.identityToString(mapping), mapping));
        view.refresh();
        return view;
    }

    /** The application's resolvers and the mod's, whatever their names. The mod has its own version of the standard one. */
    private static HandlerExceptionResolver exceptionResolvers(ModApplicationContext context) {
        List<HandlerExceptionResolver> resolvers = new ArrayList<>();
        context.hostBeans().getBeansOfType(HandlerExceptionResolver.class).forEach((name, resolver) -> {
            if (!name.equals(HANDLER_EXCEPTION_RESOLVER_BEAN_NAME)) {
                resolvers.add(resolver);
            }
        });
        resolvers.addAll(context.getBeansOfType(HandlerExceptionResolver.class).values());
        AnnotationAwareOrderComparator.sort(resolvers);
        var all = new HandlerExceptionResolverComposite();
        all.setExceptionResolvers(resolvers);
        return all;
    }

    @Override
    protected @Nullable HandlerExecutionChain getHandler(HttpServletRequest request) throws Exception {
        for (HandlerMapping candidate : mappings) {
            HandlerExecutionChain handler = candidate.getHandler(request);
            if (handler != null) {
                return handler;
            }
        }
        return null;
    }

    /** Serves a request, and tells the runtime how that went. An asynchronous request counts at the dispatch that ends it. */
    void serveAndCount(HttpServletRequest request, HttpServletResponse response) throws ServletException, IOException {
        long start = System.nanoTime();
        String error = null;
        asyncRequests.prepare(request);
        Registration session = sessions.enter(request.getSession(false));
        try (session) {
            service(request, response);
            if (request.isAsyncStarted()) {
                asyncRequests.follow(request, response);
                request.setAttribute(ANSWERING, this);
            }
            error = response.getStatus() >= 500 ? "the status " + response.getStatus() : null;
        } catch (ServletException | IOException | RuntimeException | Error e) {
            error = isServerError(e) ? String.valueOf(NestedExceptionUtils.getMostSpecificCause(e)) : null;
            throw e;
        } finally {
            if (!request.isAsyncStarted()) {
                context.mod.countCall(
                        System.nanoTime() - start,
                        error == null
                                ? null
                                : request.getMethod() + " " + request.getRequestURI() + " ended with " + error);
            }
        }
    }

    /** The servlet that is to finish an asynchronous answer. It is the one that has begun it, even if the mod has a newer version by now. */
    static @Nullable ModServlet answering(HttpServletRequest request) {
        return request.getDispatcherType() == DispatcherType.ASYNC
                ? (ModServlet) request.getAttribute(ANSWERING)
                : null;
    }

    /** The request is still a call into this version, so this does not wait for an update. */
    void finish(HttpServletRequest request, HttpServletResponse response) throws ServletException, IOException {
        request.removeAttribute(ANSWERING);
        if (response.isCommitted() && AsyncRequests.wasCutOff(request)) {
            // The container breaks the connection, so that the client does not take the response for a whole one.
            throw new ServletException(
                    "The mod " + context.mod.name() + " has stopped before its response was complete.");
        } else if (!closed) {
            Registration loader = ContextLoader.set(context.mod.classLoader());
            try (loader) {
                serveAndCount(request, response);
            }
        } else if (!response.isCommitted()) {
            response.sendError(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
        }
    }

    @Override
    public void close() throws InterruptedException {
        asyncRequests.close();
        closed = true;
    }

    /** Spring Security's filter turns its own exceptions into a 401 or a 403, and a client that has gone gets nothing. */
    private static boolean isServerError(Throwable failure) {
        return !DisconnectedClientHelper.isClientDisconnectedException(failure)
                && Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                        .limit(MOST_CAUSES)
                        .flatMap(cause -> ModBeans.supertypesOf(cause.getClass()))
                        .noneMatch(type -> DENIALS.contains(type.getName()));
    }

    /** The CORS rules of the handler that would answer a request. Spring puts them into the handler or into an interceptor. */
    @Nullable
    CorsConfiguration corsRules(HttpServletRequest request) throws ServletException {
        HandlerExecutionChain chain;
        try {
            chain = getHandler(request);
        } catch (Exception e) {
            throw new ServletException(e);
        }
        return chain == null
                ? null
                : Stream.concat(chain.getInterceptorList().stream(), Stream.of(chain.getHandler()))
                        .filter(CorsConfigurationSource.class::isInstance)
                        .findFirst()
                        .map(source -> ((CorsConfigurationSource) source).getCorsConfiguration(request))
                        .orElse(null);
    }

    /** Answers a filter that asks ahead of the dispatcher, such as Spring Security's. No interceptor runs for that. */
    void answerPreFlight(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        try {
            HandlerExecutionChain chain = getHandler(request);
            if (chain != null && chain.getHandler() instanceof PreFlightRequestHandler handler) {
                handler.handlePreFlight(request, response);
            } else {
                service(request, response);
            }
        } catch (IOException | ServletException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }

    /**
     * The application's template engine finds its parts through the context class loader, and keeps them for all later pages. So it
     * must never meet a copy of itself in a mod's {@code lib/}.
     */
    @Override
    protected @Nullable View resolveViewName(
            String name, @Nullable Map<String, Object> model, Locale locale, HttpServletRequest request)
            throws Exception {
        ClassLoader host = context.hostBeans().getBeanClassLoader();
        View view = super.resolveViewName(name, model, locale, request);
        if (view == null || !ClassUtils.isCacheSafe(view.getClass(), host)) {
            return view;
        }
        Optional<View> own =
                hasTemplateEngine ? ThymeleafFeature.ownView(context, view, name, locale) : Optional.empty();
        return own.orElse((values, in, out) -> {
            Registration loader = ContextLoader.set(host);
            try (loader) {
                view.render(values, in, out);
            }
        });
    }

    final class Settings implements ServletConfig {
        @Override
        public String getServletName() {
            return context.mod.name();
        }

        @Override
        public ServletContext getServletContext() {
            return container;
        }

        @Override
        public @Nullable String getInitParameter(String name) {
            return null;
        }

        @Override
        public Enumeration<String> getInitParameterNames() {
            return Collections.emptyEnumeration();
        }
    }
}
