package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.facility.scope.CallStats;
import dev.lamella.core.lifecycle.state.HealthChecks;
import dev.lamella.core.lifecycle.state.LoadedMod;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One mod during a probation: its errors and its health, compared with the last version that has proved itself. */
final class WatchedMod {
    private static final int MOST_FAILED_CHECKS = 3;
    private static final long CHECK_EVERY_NANOS = TimeUnit.SECONDS.toNanos(1);

    final Baseline baseline;
    /** Identifies the load that the fields below describe. */
    private @Nullable CallStats load;

    private HealthChecks.@Nullable Check check;
    private long nextCheck;
    private int failedChecks;
    private String lastFault = "";
    /**
     * An outage that the old version also had does not count against the new version, until the new version has been
     * healthy once.
     */
    private boolean inOldOutage;

    WatchedMod(Baseline baseline) {
        this.baseline = baseline;
    }

    /** Checks the mod, which must be enabled, and returns the cause if it has failed its probation. */
    Optional<String> look(LoadedMod mod, HealthChecks health) {
        CallStats stats = mod.scope().gate().stats();
        long now = System.nanoTime();
        if (stats != load) {
            load = stats;
            check = null;
            nextCheck = now;
            failedChecks = 0;
            inOldOutage = baseline.unhealthy();
        }
        HealthChecks.Result result = check == null ? null : check.poll();
        if (result != null) {
            check = null;
            lastFault = result.fault().orElse("");
            failedChecks = result.fault().isPresent() ? failedChecks + 1 : 0;
            inOldOutage &= result.fault().isPresent() || !result.ran();
        }
        if (check == null && now - nextCheck >= 0) {
            nextCheck = now + CHECK_EVERY_NANOS;
            check = health.begin(mod);
        }
        return failedChecks >= MOST_FAILED_CHECKS && !inOldOutage
                ? Optional.of("has failed " + MOST_FAILED_CHECKS + " health checks in a row: " + lastFault)
                : baseline.excessOfErrors(stats);
    }

    /** Forgets the health checks of a mod that is not enabled. */
    void rest() {
        load = null;
        check = null;
        failedChecks = 0;
    }

    /** Whether its last health check has failed or is slow to answer, so that the verdict must wait. */
    boolean isInDoubt() {
        return !inOldOutage && (failedChecks > 0 || (check != null && System.nanoTime() - nextCheck >= 0));
    }

    /** What the operator should know although the mod has passed. */
    Optional<String> remark() {
        return inOldOutage && failedChecks > 0
                ? Optional.of("is unhealthy, as its old version was: " + lastFault)
                : Optional.ofNullable(load)
                        .flatMap(now -> baseline.excusedErrors(now).or(() -> baseline.slowness(now)));
    }
}
