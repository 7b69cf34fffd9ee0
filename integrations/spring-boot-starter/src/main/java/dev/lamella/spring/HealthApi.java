package dev.lamella.spring;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.util.ClassUtils;

/** Boot's health classes. Boot 4 has moved them to another package, so one jar can serve Boot 3 and Boot 4 only through reflection. */
final class HealthApi {
    static final String BOOT_4 = "org.springframework.boot.health.contributor.HealthIndicator";
    static final String BOOT_3 = "org.springframework.boot.actuate.health.HealthIndicator";

    /** What an indicator has said. */
    record Report(String status, Map<String, ?> details) {
        boolean isDown() {
            return status.equals("DOWN") || status.equals("OUT_OF_SERVICE");
        }
    }

    final Class<?> indicator;
    final Class<?> registry;

    private final Class<?> contributor;
    private final Method builder;

    HealthApi(ClassLoader loader) {
        boolean isBoot4 = ClassUtils.isPresent(BOOT_4, loader);
        indicator = ClassUtils.resolveClassName(isBoot4 ? BOOT_4 : BOOT_3, loader);
        String prefix = indicator.getPackageName() + ".";
        contributor = ClassUtils.resolveClassName(prefix + "HealthContributor", loader);
        registry = ClassUtils.resolveClassName(
                (isBoot4 ? "org.springframework.boot.health.registry." : prefix) + "HealthContributorRegistry", loader);
        builder = ClassUtils.getMethod(ClassUtils.resolveClassName(prefix + "Health", loader), "status", String.class);
    }

    /** A {@code HealthIndicator} that gives a supplier's reports. */
    Object indicatorOf(Supplier<Report> reports) {
        return Proxy.newProxyInstance(
                indicator.getClassLoader(), new Class<?>[] {indicator}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(reports);
                    } else if (method.isDefault()) {
                        return InvocationHandler.invokeDefault(proxy, method, arguments);
                    }
                    Report report = reports.get();
                    Object health = builder.invoke(null, report.status());
                    SpringInternals.call(health, "withDetails", report.details());
                    return SpringInternals.call(health, "build");
                });
    }

    /** A context's own indicators, by the names that Actuator would give them. Each part of a composite is listed by itself. */
    Map<String, Supplier<Report>> indicatorsOf(ListableBeanFactory context) {
        Map<String, Supplier<Report>> indicators = new LinkedHashMap<>();
        context.getBeansOfType(contributor)
                .forEach((name, bean) ->
                        add(name.replaceFirst("(?i)(?<=.)health(indicator|contributor)$", ""), bean, indicators));
        return indicators;
    }

    private void add(String name, Object part, Map<String, Supplier<Report>> indicators) {
        if (indicator.isInstance(part)) {
            indicators.put(name, () -> reportOf(SpringInternals.call(part, "health")));
        } else if (part instanceof Iterable<?> composite) {
            for (Object entry : composite) {
                boolean isRecord = entry instanceof Record;
                add(
                        name + "-" + SpringInternals.call(entry, isRecord ? "name" : "getName"),
                        Objects.requireNonNull(
                                SpringInternals.call(entry, isRecord ? "contributor" : "getContributor")),
                        indicators);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static Report reportOf(@Nullable Object health) {
        return health == null
                ? new Report("UNKNOWN", Map.of())
                : new Report(String.valueOf(SpringInternals.call(health, "getStatus")), (Map<String, ?>)
                        Objects.requireNonNull(SpringInternals.call(health, "getDetails")));
    }
}
