package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.util.Map;

/** Makes a mod's health indicators its {@code checkHealth}, and lists them among the application's while the mod runs. */
final class HealthFeature implements ContextFeature {
    private final HealthApi api;
    private final RunningContexts running;

    HealthFeature(HealthApi api, RunningContexts running) {
        this.api = api;
        this.running = running;
    }

    @Override
    public void checkHealth(ModApplicationContext context) {
        api.indicatorsOf(context).forEach((name, indicator) -> {
            HealthApi.Report report = indicator.get();
            if (report.isDown()) {
                throw new ModRefusal("its health indicator " + name + " is " + report.status()
                        + (report.details().isEmpty() ? "" : " " + report.details()));
            }
        });
    }

    @Override
    public void ready(ModApplicationContext context) {
        Object registry = context.hostBeans().getBeanProvider(api.registry).getIfUnique();
        if (registry == null) {
            return;
        }
        String mod = context.mod.name();
        for (String name : api.indicatorsOf(context).keySet()) {
            String listed = (SpringInternals.call(registry, "getContributor", name) == null ? name : mod + "-" + name)
                    .replace('/', '-');
            SpringInternals.call(registry, "registerContributor", listed, api.indicatorOf(() -> ask(mod, name)));
            context.mod.own(() -> SpringInternals.call(registry, "unregisterContributor", listed));
        }
    }

    /** One mod must not take the server out of service, so an indicator that is down or throws is listed as {@code DEGRADED}. */
    private HealthApi.Report ask(String mod, String name) {
        var absent = new HealthApi.Report("UNKNOWN", Map.of());
        HealthApi.Report report;
        try {
            report = running.ask(
                            mod,
                            context -> api.indicatorsOf(context)
                                    .getOrDefault(name, () -> absent)
                                    .get())
                    .orElse(absent);
        } catch (RuntimeException e) {
            report = new HealthApi.Report("DOWN", Map.of("error", e.toString()));
        }
        return report.isDown() ? new HealthApi.Report(LamellaHealthIndicator.DEGRADED, report.details()) : report;
    }
}
