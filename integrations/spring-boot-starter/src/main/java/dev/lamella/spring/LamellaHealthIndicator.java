package dev.lamella.spring;

import dev.lamella.api.ModHealth;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.api.Problem;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Makes the indicator that reports {@code DEGRADED} while a mod has a problem. Spring leaves a status of that name out of the overall one,
 * so that one bad mod takes no server out of service. Only a required mod makes it {@code DOWN}.
 */
record LamellaHealthIndicator(HealthApi api, Supplier<Mods> mods) {
    static final String DEGRADED = "DEGRADED";

    Object indicator() {
        return api.indicatorOf(this::report);
    }

    private HealthApi.Report report() {
        Map<String, String> details = new LinkedHashMap<>();
        boolean degraded = false;
        boolean down = false;
        for (ModStatus mod : mods.get().statuses()) {
            details.put(
                    mod.name(),
                    mod.problem().map(Problem::message).orElse(mod.state().id()));
            degraded |= mod.problem()
                    .filter(problem -> problem.code() != Problem.Code.WRONG_PLATFORM
                            && problem.code() != Problem.Code.DEPENDENCY_DISABLED)
                    .isPresent();
        }
        for (ModHealth mod : mods.get().health()) {
            if (mod.problem().isPresent() && (mod.required() || mod.state() == ModState.ENABLED)) {
                details.put(mod.mod(), mod.problem().get().message());
                degraded = true;
                down |= mod.required();
            }
        }
        return new HealthApi.Report(down ? "DOWN" : degraded ? DEGRADED : "UP", details);
    }
}
