package dev.lamella.spring;

import dev.lamella.api.ModContext;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.LongTaskTimer;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * Removes the meters that a mod's code has registered when the mod stops. A registry ignores a second gauge with the same name, so
 * it would otherwise go on reading the old version's.
 */
final class MeterFeature implements ContextFeature {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final Map<ClassLoader, Set<Meter>> meters = new ConcurrentHashMap<>();
    private final SingletonSupplier<List<MeterRegistry>> registries;
    /** The meters that this thread has added while it runs a mod's {@link MeterBinder}s. */
    private static final ThreadLocal<@Nullable List<Meter>> BINDING = new ThreadLocal<>();

    MeterFeature(Supplier<List<MeterRegistry>> found) {
        registries = SingletonSupplier.of(() -> {
            List<MeterRegistry> all = found.get();
            all.forEach(registry -> registry.config().onMeterAdded(this::note));
            return all;
        });
    }

    @Override
    public void configure(ModApplicationContext context) {
        List<MeterRegistry> all = registries.obtain();
        ClassLoader loader = context.mod.classLoader();
        String mod = context.mod.name();
        if (metersOf(mod).stream().anyMatch(MeterFeature::readsAnObject)) {
            context.mod.takeOver();
        }
        // A version that overlaps with its predecessor shares that one's counters and timers.
        Set<Meter> own = ConcurrentHashMap.newKeySet();
        own.addAll(metersOf(mod));
        meters.put(loader, own);
        context.afterClose(() -> {
            meters.remove(loader);
            own.removeAll(metersOf(mod));
            own.forEach(meter -> remove(meter, all));
        });
    }

    /** Binders run only once the earlier version has gone, so their gauges do not keep an update from overlapping. */
    @Override
    public void ready(ModApplicationContext context) {
        List<MeterRegistry> all = registries.obtain();
        List<MeterRegistry> composites =
                all.stream().filter(CompositeMeterRegistry.class::isInstance).toList();
        List<Meter> bound = new ArrayList<>();
        context.mod.own(() -> bound.forEach(meter -> remove(meter, all)));
        BINDING.set(bound);
        try {
            for (MeterBinder binder : context.getBeansOfType(MeterBinder.class).values()) {
                (composites.isEmpty() ? all : composites).forEach(binder::bindTo);
            }
        } finally {
            BINDING.remove();
        }
    }

    private static void remove(Meter meter, List<MeterRegistry> registries) {
        Metrics.globalRegistry.remove(meter.getId());
        registries.forEach(registry -> registry.remove(meter.getId()));
    }

    private Set<Meter> metersOf(String mod) {
        return meters.entrySet().stream()
                .filter(version ->
                        ((ModContext.Source) version.getKey()).context().name().equals(mod))
                .flatMap(version -> version.getValue().stream())
                .collect(Collectors.toSet());
    }

    private static boolean readsAnObject(Meter meter) {
        return !(meter instanceof Counter
                || meter instanceof Timer
                || meter instanceof DistributionSummary
                || meter instanceof LongTaskTimer);
    }

    /** A meter belongs to the nearest caller of Micrometer, which may be the application even during a mod's request. */
    private void note(Meter meter) {
        List<Meter> bound = BINDING.get();
        if (bound != null) {
            bound.add(meter);
            return;
        }
        STACK.walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                        .filter(type -> type != MeterFeature.class
                                && !type.getName().startsWith("io.micrometer.")
                                && !type.getName().startsWith("java."))
                        .findFirst())
                .map(Class::getClassLoader)
                .map(meters::get)
                .ifPresent(own -> own.add(meter));
    }
}
