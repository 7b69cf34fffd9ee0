package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsConfigurationSource;
import org.springframework.web.cors.PreFlightRequestHandler;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Hands each request for a mod's route to that mod's own servlet, as a call that waits out a reload.
 *
 * <p>The routes of a mod that stops stay in the table without a servlet: only {@link Mods#enter} can tell whether the mod is on
 * its way back, and it must be asked before the request gets a 404.
 */
final class ModHandlerMapping implements HandlerMapping, Ordered, Iterable<HandlerMapping>, AutoCloseable {
    private static final long LOOK_EVERY_MILLIS = 100;

    /** @param since when it started, as {@link System#nanoTime} gives it */
    private record Served(String mod, ModServlet servlet, Set<Route> routes, long since) {}

    private final SingletonSupplier<Mods> mods;
    private final ScheduledExecutorService timer;
    private final Map<String, List<Route>> routes = new HashMap<>();
    /** By the class loader, since two versions of a mod may overlap. */
    private final Map<ClassLoader, Served> served = new ConcurrentHashMap<>();

    private volatile RouteTable table = new RouteTable(Stream.empty());

    ModHandlerMapping(SingletonSupplier<Mods> mods) {
        this.mods = mods;
        var threads = new CustomizableThreadFactory("lamella-streams-");
        threads.setDaemon(true);
        timer = new ScheduledThreadPoolExecutor(1, threads);
        var unused = timer.scheduleWithFixedDelay(
                this::endStreams, LOOK_EVERY_MILLIS, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** If two versions of a mod overlap, the update is waiting only for the older one. */
    private void endStreams() {
        for (Served version : served.values()) {
            version.servlet()
                    .asyncRequests
                    .endStreams(mods.obtain().aboutToRestart().contains(version.mod())
                            && served.values().stream()
                                    .noneMatch(other ->
                                            other.mod().equals(version.mod()) && other.since() - version.since() < 0));
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    /** Actuator's endpoint {@code mappings} describes what this lists: the mappings of the versions that are serving. */
    @Override
    public Iterator<HandlerMapping> iterator() {
        return mods.obtain().all().stream()
                .flatMap(mod -> Stream.ofNullable(served.get(mod.classLoader())))
                .flatMap(version -> version.servlet().mappings.stream())
                .iterator();
    }

    /**
     * Serves the routes of one version of a mod until the result is closed.
     *
     * @throws ModRefusal naming the owner, if one of them is taken
     */
    AutoCloseable add(ModContext mod, List<Route> own, ModServlet servlet, List<Route> applications) {
        var version = new Served(mod.name(), servlet, Set.copyOf(own), System.nanoTime());
        try {
            return add(mod.classLoader(), version, own, applications);
        } catch (ModRefusal taken) {
            if (applications.stream().anyMatch(other -> own.stream().anyMatch(other::clashesWith))) {
                throw taken;
            }
            // The route may be moving here from the old version of another mod in the same update.
            mod.takeOver();
            return add(mod.classLoader(), version, own, applications);
        }
    }

    private synchronized AutoCloseable add(
            ClassLoader loader, Served version, List<Route> own, List<Route> applications) {
        routes.put(Route.APPLICATION, applications);
        Map<String, List<Route>> taken = Stream.concat(
                        applications.stream(),
                        served.values().stream()
                                .filter(other -> !other.mod().equals(version.mod()))
                                .flatMap(other -> other.routes().stream()))
                .collect(Collectors.groupingBy(Route::shape));
        for (Route route : own) {
            for (Route other : taken.getOrDefault(route.shape(), List.of())) {
                if (route.clashesWith(other)) {
                    throw new ModRefusal("its route " + route + " is taken by "
                            + (other.owner().equals(Route.APPLICATION) ? "the application" : "the mod " + other.owner())
                            + ".");
                }
            }
        }
        // This version may yet be rolled back, so the routes that it drops must stay in the table.
        List<Route> before = routes.getOrDefault(version.mod(), List.of());
        served.put(loader, version);
        publish(
                version.mod(),
                Stream.concat(own.stream(), before.stream()).distinct().toList());
        return () -> served.remove(loader);
    }

    /** Once a mod is there to stay, forgets the routes of its earlier versions. */
    void forgetEarlierRoutes(ModContext mod) {
        Served version = served.get(mod.classLoader());
        publish(mod.name(), version == null ? List.of() : List.copyOf(version.routes()));
    }

    private synchronized void publish(String mod, List<Route> own) {
        routes.put(mod, own);
        table = new RouteTable(routes.values().stream().flatMap(List::stream));
    }

    @Override
    public @Nullable HandlerExecutionChain getHandler(HttpServletRequest request) throws Exception {
        ModServlet answering = ModServlet.answering(request);
        if (answering != null) {
            return new HandlerExecutionChain((HttpRequestHandler) answering::finish);
        }
        return withOwner(request, servlet -> {}) ? new HandlerExecutionChain(new Handler()) : null;
    }

    private interface Action {
        void run(ModServlet servlet) throws ServletException, IOException;
    }

    /** Runs the action inside the mod that answers a request, if any does. A reload that it waits for may change which one that is. */
    private boolean withOwner(HttpServletRequest request, Action action) throws ServletException, IOException {
        Set<Route> absent = new HashSet<>();
        while (true) {
            RouteTable asked = table;
            Route route = asked.routeOf(request, absent);
            if (route == null) {
                return false;
            }
            Registration call;
            try {
                call = mods.obtain().enter(route.owner());
            } catch (ServiceUnavailableException disabled) {
                absent.add(route);
                continue;
            }
            try (call) {
                Served version = served.get(Thread.currentThread().getContextClassLoader());
                if (version == null || !version.routes().contains(route)) {
                    absent.add(route);
                } else if (asked == table) {
                    action.run(version.servlet());
                    return true;
                }
            }
        }
    }

    private final class Handler implements HttpRequestHandler, PreFlightRequestHandler, CorsConfigurationSource {
        /** On Boot 3, Spring Security's filter asks for the rules of a route, and applies them itself. */
        @Override
        public @Nullable CorsConfiguration getCorsConfiguration(HttpServletRequest request) {
            var rules = new AtomicReference<@Nullable CorsConfiguration>();
            try {
                withOwner(request, servlet -> rules.set(servlet.corsRules(request)));
            } catch (ServletException | IOException e) {
                // As for the application's routes, the dispatcher meets the same fault and answers it.
            }
            return rules.get();
        }

        @Override
        public void handleRequest(HttpServletRequest request, HttpServletResponse response)
                throws ServletException, IOException {
            if (!withOwner(request, servlet -> servlet.serveAndCount(request, response))) {
                response.sendError(HttpServletResponse.SC_NOT_FOUND);
            }
        }

        @Override
        public void handlePreFlight(HttpServletRequest request, HttpServletResponse response)
                throws ServletException, IOException {
            if (!withOwner(request, servlet -> servlet.answerPreFlight(request, response))) {
                response.sendError(HttpServletResponse.SC_NOT_FOUND);
            }
        }
    }

    /** Just before the application's controllers, whose routes the table has too. */
    @Override
    public int getOrder() {
        return -1;
    }

    @Override
    public boolean usesPathPatterns() {
        return true;
    }
}
