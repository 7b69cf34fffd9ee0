package dev.lamella.spring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/**
 * A path or a pattern of paths, and who answers it. It refers to no class of a mod.
 *
 * @param owner the mod; {@link #APPLICATION} for the application itself
 * @param pattern {@code null} if the path stands for itself alone
 * @param methods the HTTP methods; empty for all
 */
record Route(String owner, String path, @Nullable PathPattern pattern, Set<String> methods) {
    static final String APPLICATION = "";

    private static final Pattern VARIABLE_NAME = Pattern.compile("(?<=\\{\\*?)[\\p{L}_][\\w-]*(?=[:}])");

    /** The most specific first, as in one application. */
    static final Comparator<Route> BY_SPECIFICITY = Comparator.comparing(
                    Route::pattern, Comparator.nullsFirst(PathPattern.SPECIFICITY_COMPARATOR))
            .thenComparing(route -> route.methods().isEmpty())
            .thenComparing(Route::owner);

    static Route of(String owner, String path, Set<String> methods, PathPatternParser parser) {
        PathPattern pattern = parser.parse(parser.initFullPathPattern(path));
        return new Route(
                owner,
                pattern.getPatternString(),
                pattern.hasPatternSyntax() || !parser.isCaseSensitive() ? pattern : null,
                methods);
    }

    /** The routes of a context's own controllers. */
    static List<Route> ofControllers(String owner, ApplicationContext context, PathPatternParser parser) {
        List<Route> routes = new ArrayList<>();
        for (RequestMappingInfoHandlerMapping mapping :
                context.getBeansOfType(RequestMappingInfoHandlerMapping.class).values()) {
            for (RequestMappingInfo info : mapping.getHandlerMethods().keySet()) {
                Set<String> methods = info.getMethodsCondition().getMethods().stream()
                        .map(Enum::name)
                        .collect(Collectors.toCollection(TreeSet::new));
                info.getPatternValues()
                        .forEach(path -> routes.add(of(owner, path.isEmpty() ? "/" : path, methods, parser)));
            }
        }
        return routes;
    }

    /** The path without the names of its variables, which make no difference to a request. */
    String shape() {
        return pattern == null ? path : VARIABLE_NAME.matcher(path).replaceAll("");
    }

    boolean clashesWith(Route other) {
        return shape().equals(other.shape())
                && (methods.isEmpty() || other.methods.isEmpty() || !Collections.disjoint(methods, other.methods));
    }

    boolean accepts(String method) {
        return methods.isEmpty() || methods.contains(method) || (method.equals("HEAD") && methods.contains("GET"));
    }

    @Override
    public String toString() {
        return (String.join(",", methods) + " " + path).strip();
    }
}
