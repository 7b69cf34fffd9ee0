package dev.lamella.spring;

import dev.lamella.api.ModHealth;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.api.Problem;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * Reports {@code DEGRADED} while a mod has a problem. Spring leaves a status of that name out of the overall one, so that one bad
 * mod takes no server out of service. Only a required mod makes it {@code DOWN}.
 */
final class LamellaHealthIndicator implements HealthIndicator {
    private final Mods mods;

    LamellaHealthIndicator(Mods mods) {
        this.mods = mods;
    }

    @Override
    public Health health() {
        Health.Builder health = Health.up();
        boolean down = false;
        for (ModStatus mod : mods.statuses()) {
            health.withDetail(
                    mod.name(),
                    mod.problem().map(Problem::message).orElse(mod.state().id()));
            if (mod.problem()
                    .filter(problem -> problem.code() != Problem.Code.WRONG_PLATFORM
                            && problem.code() != Problem.Code.DEPENDENCY_DISABLED)
                    .isPresent()) {
                health.status("DEGRADED");
            }
        }
        for (ModHealth mod : mods.health()) {
            if (mod.problem().isPresent() && (mod.required() || mod.state() == ModState.ENABLED)) {
                health.withDetail(mod.mod(), mod.problem().get().message()).status("DEGRADED");
                down |= mod.required();
            }
        }
        return (down ? health.down() : health).build();
    }
}
