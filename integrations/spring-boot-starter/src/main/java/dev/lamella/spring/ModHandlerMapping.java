package dev.lamella.spring;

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
    private final SingletonSupplier<Mods> mods;
    private final Map<String, List<Route>> routes = new HashMap<>();
    private final Map<String, ModServlet> servlets = new ConcurrentHashMap<>();
    private volatile RouteTable table = new RouteTable(Stream.empty());

    ModHandlerMapping(SingletonSupplier<Mods> mods) {
        this.mods = mods;
    }

    /**
     * Serves a mod's routes until the result is closed.
     *
     * @throws ModRefusal naming the owner, if one of them is taken
     */
    synchronized AutoCloseable add(String mod, List<Route> own, ModServlet servlet, List<Route> applications) {
        routes.put(Route.APPLICATION, applications);
        Map<String, List<Route>> taken = routes.values().stream()
                .flatMap(List::stream)
                .filter(route -> route.owner().equals(Route.APPLICATION) || servlets.containsKey(route.owner()))
                .collect(Collectors.groupingBy(Route::shape));
        for (Route route : own) {
            for (Route other : taken.getOrDefault(route.shape(), List.of())) {
                if (route.sharesAMethodWith(other)) {
                    throw new ModRefusal("its route " + route + " is taken by "
                            + (other.owner().equals(Route.APPLICATION) ? "the application" : "the mod " + other.owner())
                            + ".");
                }
            }
        }
        // This version may yet be rolled back, so requests for the routes that it drops must still wait.
        List<Route> before = routes.getOrDefault(mod, List.of());
        servlets.put(mod, servlet);
        publish(mod, Stream.concat(own.stream(), before.stream()).distinct().toList());
        return () -> servlets.remove(mod);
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
        Set<String> absent = new HashSet<>();
        while (true) {
            RouteTable asked = table;
            String owner = asked.ownerOf(request, absent);
            if (owner.equals(Route.APPLICATION)) {
                return false;
            }
            Registration call;
            try {
                call = mods.obtain().enter(owner);
            } catch (ServiceUnavailableException disabled) {
                absent.add(owner);
                continue;
            }
            try (call) {
                ModServlet servlet = servlets.get(owner);
                if (servlet == null) {
                    absent.add(owner);
                } else if (asked == table) {
                    action.run(servlet);
                    return true;
                }
            }
        }
    }

    private final class Handler implements HttpRequestHandler, PreFlightRequestHandler {
        @Override
        public void handleRequest(HttpServletRequest request, HttpServletResponse response)
                throws ServletException, IOException {
            if (!withOwner(request, servlet -> servlet.service(request, response))) {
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
