package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import org.springframework.boot.health.contributor.CompositeHealthContributor;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/** Makes a mod's health indicators its {@code checkHealth}. */
final class HealthFeature implements ContextFeature {
    @Override
    public void configure(ModApplicationContext context) {}

    @Override
    public void checkHealth(ModApplicationContext context) {
        context.getBeansOfType(HealthContributor.class).forEach(HealthFeature::check);
    }

    private static void check(String name, HealthContributor contributor) {
        if (contributor instanceof CompositeHealthContributor parts) {
            parts.forEach(part -> check(name + "/" + part.name(), part.contributor()));
        }
        Health health = contributor instanceof HealthIndicator indicator ? indicator.health() : null;
        if (health != null
                && (health.getStatus().equals(Status.DOWN) || health.getStatus().equals(Status.OUT_OF_SERVICE))) {
            throw new ModRefusal("its health indicator " + name + " is " + health.getStatus()
                    + (health.getDetails().isEmpty() ? "" : " " + health.getDetails()));
        }
    }
}
