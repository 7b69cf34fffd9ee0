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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.cors.PreFlightRequestHandler;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Hands each request for a mod's route to that mod's own servlet, as a call that waits out a reload.
 *
 * <p>The routes of a mod that stops stay in the table without a servlet: only {@link Mods#enter} can tell whether the mod is on
 * its way back, and it must be asked before the request gets a 404.
 */
final class ModHandlerMapping implements HandlerMapping, Ordered {
    private record Served(String mod, ModServlet servlet, Set<Route> routes) {}

    private final SingletonSupplier<Mods> mods;
    private final Map<String, List<Route>> routes = new HashMap<>();
    /** By the class loader, since two versions of a mod may overlap. */
    private final Map<ClassLoader, Served> served = new ConcurrentHashMap<>();

    private volatile RouteTable table = new RouteTable(Stream.empty());

    ModHandlerMapping(SingletonSupplier<Mods> mods) {
        this.mods = mods;
    }

    /**
     * Serves the routes of one version of a mod until the result is closed.
     *
     * @throws ModRefusal naming the owner, if one of them is taken
     */
    AutoCloseable add(ModContext mod, List<Route> own, ModServlet servlet, List<Route> applications) {
        try {
            return add(mod.classLoader(), new Served(mod.name(), servlet, Set.copyOf(own)), own, applications);
        } catch (ModRefusal taken) {
            if (applications.stream().anyMatch(other -> own.stream().anyMatch(other::clashesWith))) {
                throw taken;
            }
            // The route may be moving here from the old version of another mod in the same update.
            mod.takeOver();
            return add(mod.classLoader(), new Served(mod.name(), servlet, Set.copyOf(own)), own, applications);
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
    synchronized void publish(String mod, List<Route> own) {
        routes.put(mod, own);
        table = new RouteTable(routes.values().stream().flatMap(List::stream));
    }

    @Override
    public @Nullable HandlerExecutionChain getHandler(HttpServletRequest request) throws Exception {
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

    private final class Handler implements HttpRequestHandler, PreFlightRequestHandler {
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
