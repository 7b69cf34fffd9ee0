package dev.lamella.spring;

import dev.lamella.api.Events;
import dev.lamella.api.Mod;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModUsage;
import dev.lamella.api.Mods;
import dev.lamella.api.Version;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a set of gauges for each loaded mod. The mods are watched only when a gauge is read, and then once for all of them. */
final class ModMetrics {
    private static final Duration WATCH = Duration.ofSeconds(1);
    private static final Duration FRESH_FOR = Duration.ofSeconds(5);

    private record Figure(String name, @Nullable String unit, String description, ToDoubleFunction<ModUsage> value) {}

    private static final List<Figure> FIGURES = List.of(
            new Figure("cpu", "cores", "Processor time", mod -> mod.cpuPercent() / 100),
            new Figure("allocation.rate", "bytes", "Bytes allocated in a second", ModUsage::allocatedBytesPerSecond),
            new Figure("threads", null, "Live threads that it has started", ModUsage::threads),
            new Figure("classes", null, "Classes loaded from its jars", ModUsage::classes),
            new Figure("calls.active", null, "Calls in progress", ModUsage::callsInProgress),
            new Figure("errors", null, "Errors since it was loaded", ModUsage::errors),
            new Figure("calls.slowest", "seconds", "Its longest call", mod -> mod.slowestCallMillis() / 1000));

    private final Mods mods;
    private final MeterRegistry registry;
    private final Map<String, List<Meter>> meters = new ConcurrentHashMap<>();
    private Map<String, ModUsage> latest = Map.of();
    private long measuredAt;

    private ModMetrics(Mods mods, MeterRegistry registry) {
        this.mods = mods;
        this.registry = registry;
    }

    /** Follows the mods from now on, so it is called before they start. */
    static void publish(Mods mods, Events events, MeterRegistry registry) {
        events.on(ModEvent.class, new ModMetrics(mods, registry)::follow);
    }

    private void follow(ModEvent event) {
        String mod = event.mod().name();
        if (event.step() == ModEvent.Step.LOADED) {
            meters.put(
                    mod,
                    FIGURES.stream()
                            .map(figure -> register(event.mod(), figure))
                            .toList());
        } else if (event.step() == ModEvent.Step.UNLOADED && meters.containsKey(mod)) {
            meters.remove(mod).forEach(registry::remove);
        }
    }

    private Meter register(Mod load, Figure figure) {
        String mod = load.name();
        return Gauge.builder("lamella.mod." + figure.name(), () -> read(mod, figure))
                .baseUnit(figure.unit())
                .description(figure.description())
                .tag("mod", mod)
                .tag("version", load.manifest().version().map(Version::toString).orElse("none"))
                .register(registry);
    }

    private synchronized double read(String mod, Figure figure) {
        if (!latest.containsKey(mod) && mods.find(mod).isEmpty()) {
            return Double.NaN;
        }
        if (!latest.containsKey(mod) || System.nanoTime() - measuredAt > FRESH_FOR.toNanos()) {
            latest = mods.usage(WATCH).stream().collect(Collectors.toMap(ModUsage::mod, usage -> usage));
            measuredAt = System.nanoTime();
        }
        ModUsage usage = latest.get(mod);
        return usage == null ? Double.NaN : figure.value().applyAsDouble(usage);
    }
}
