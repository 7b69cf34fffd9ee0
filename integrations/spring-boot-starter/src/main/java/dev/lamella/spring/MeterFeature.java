package dev.lamella.spring;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * Removes the meters that a mod's code has registered when the mod stops. A registry ignores a second gauge with the same name, so
 * it would otherwise go on reading the old version's.
 */
final class MeterFeature implements ContextFeature {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final Map<ClassLoader, Set<Meter.Id>> meters = new ConcurrentHashMap<>();
    private final SingletonSupplier<List<MeterRegistry>> registries;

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
        meters.put(loader, ConcurrentHashMap.newKeySet());
        context.afterClose(() -> {
            for (Meter.Id id : meters.remove(loader)) {
                Metrics.globalRegistry.remove(id);
                all.forEach(registry -> registry.remove(id));
            }
        });
    }

    /** A meter belongs to the nearest caller of Micrometer, which may be the application even during a mod's request. */
    private void note(Meter meter) {
        STACK.walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                        .filter(type -> type != MeterFeature.class
                                && !type.getName().startsWith("io.micrometer.")
                                && !type.getName().startsWith("java."))
                        .findFirst())
                .map(Class::getClassLoader)
                .map(meters::get)
                .ifPresent(own -> own.add(meter.getId()));
    }
}
