package dev.lamella.spring;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.PathContainer;
import org.springframework.web.cors.CorsUtils;
import org.springframework.web.util.ServletRequestPathUtils;

/** The routes of the application and its mods at one moment. */
final class RouteTable {
    private final Map<String, List<Route>> byPath = new HashMap<>();
    private final List<Route> modPatterns = new ArrayList<>();
    private final List<Route> applicationPatterns = new ArrayList<>();

    RouteTable(Stream<Route> routes) {
        routes.forEach(route -> {
            if (route.pattern() == null) {
                byPath.computeIfAbsent(route.path(), path -> new ArrayList<>()).add(route);
            } else {
                (route.owner().equals(Route.APPLICATION) ? applicationPatterns : modPatterns).add(route);
            }
        });
    }

    /**
     * The mod's route that answers a request, leaving some out; {@code null} if the application does. If no route takes the request's
     * method, the nearest one's owner says 405.
     */
    @Nullable
    Route routeOf(HttpServletRequest request, Set<Route> without) {
        PathContainer path = (ServletRequestPathUtils.hasParsedRequestPath(request)
                        ? ServletRequestPathUtils.getParsedRequestPath(request)
                        : ServletRequestPathUtils.parse(request))
                .pathWithinApplication();
        var decoded = new StringBuilder();
        path.elements()
                .forEach(part -> decoded.append(
                        part instanceof PathContainer.PathSegment segment ? segment.valueToMatch() : part.value()));
        List<Route> matches = new ArrayList<>(byPath.getOrDefault(decoded.toString(), List.of()));
        addMatches(modPatterns, path, matches);
        matches.removeAll(without);
        if (matches.stream().allMatch(route -> route.owner().equals(Route.APPLICATION))) {
            return null;
        }
        addMatches(applicationPatterns, path, matches);
        String method = CorsUtils.isPreFlightRequest(request)
                ? request.getHeader(HttpHeaders.ACCESS_CONTROL_REQUEST_METHOD)
                : request.getMethod();
        Route nearest = Collections.min(
                matches,
                Comparator.comparing((Route route) -> !route.accepts(method)).thenComparing(Route.BY_SPECIFICITY));
        return nearest.owner().equals(Route.APPLICATION) ? null : nearest;
    }

    private static void addMatches(List<Route> routes, PathContainer path, List<Route> matches) {
        for (Route route : routes) {
            if (route.pattern() != null && route.pattern().matches(path)) {
                matches.add(route);
            }
        }
    }
}
