package dev.lamella.core.lifecycle.state;

import dev.lamella.api.ModHealth;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.Deadline;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Runs the mods' {@code checkHealth} on worker threads. A mod runs one check at a time, and all callers that ask
 * meanwhile share its result.
 */
public final class HealthChecks {
    private static final Duration LIMIT = Duration.ofSeconds(5);

    /**
     * How a check has ended.
     *
     * @param ran false if the mod had stopped by then
     * @param fault empty if the mod is healthy
     */
    public record Result(boolean ran, Optional<String> fault) {}

    /** One run of a mod's check. */
    public static final class Check {
        private final CompletableFuture<Result> result = new CompletableFuture<>();
        private final Deadline deadline = new Deadline(LIMIT);
        private @Nullable ActiveCall call;

        /**
         * Returns the result, or {@code null} if the check is still running and has time left. A check that is late has
         * failed, and no update waits for it.
         */
        public synchronized @Nullable Result poll() {
            if (result.isDone() || !deadline.hasPassed()) {
                return result.getNow(null);
            }
            if (call != null) {
                call.abandon();
            }
            return new Result(true, Optional.of("its checkHealth has not answered in " + LIMIT.toSeconds() + " s"));
        }

        public Result await() {
            Result known;
            while ((known = poll()) == null) {
                RuntimeThreads.await(result, deadline.nanosLeft());
            }
            return known;
        }

        private synchronized void isIn(@Nullable ActiveCall call) {
            this.call = call;
        }
    }

    private final ModRegistry registry;
    private final CallTracker tracker;
    private final RuntimeThreads threads;
    private final List<String> required;

    public HealthChecks(ModRegistry registry, CallTracker tracker, RuntimeThreads threads, List<String> required) {
        this.registry = registry;
        this.tracker = tracker;
        this.threads = threads;
        this.required = new CopyOnWriteArrayList<>(required);
    }

    /** The mods that readiness depends on. A mod may add itself. */
    public Collection<String> required() {
        return required;
    }

    /** Begins a check of the mod, or returns the check that is running. */
    public synchronized Check begin(LoadedMod mod) {
        Check running = mod.healthCheck;
        if (running != null && !running.result.isDone()) {
            return running;
        }
        var check = new Check();
        mod.healthCheck = check;
        threads.execute(mod.name() + ": checkHealth", () -> check.result.complete(run(mod, check)));
        return check;
    }

    private Result run(LoadedMod mod, Check check) {
        ActiveCall call = mod.scope.gate().enter();
        if (call == null) {
            return new Result(false, Optional.empty());
        }
        try {
            check.isIn(call);
            mod.entry().checkHealth(mod.context);
            return new Result(true, Optional.empty());
        } catch (Throwable failure) {
            String text =
                    failure instanceof ModRefusal ? String.valueOf(failure.getMessage()) : ErrorText.describe(failure);
            return new Result(
                    true, Optional.of(Text.printable(mod.scope.secrets().mask(text))));
        } finally {
            check.isIn(null);
            call.leave();
        }
    }

    /**
     * Checks all mods, or only the required ones. If an update is holding callers, this method waits for it, so that a
     * mod that is restarting is not missed.
     */
    public List<ModHealth> of(boolean onlyRequired) {
        if (onlyRequired && required.isEmpty()) {
            return List.of();
        }
        while (true) {
            Map<ModStatus, Optional<Check>> checks = beginAll(onlyRequired);
            List<ModHealth> found = new ArrayList<>();
            checks.forEach((status, check) -> {
                Result result =
                        check.map(Check::await).orElseGet(() -> new Result(true, Optional.of(whyNotEnabled(status))));
                if (result.ran()) {
                    String name = status.name();
                    found.add(new ModHealth(
                            name,
                            status.state(),
                            required.contains(name),
                            result.fault()
                                    .map(fault -> new Problem(
                                            name,
                                            Problem.Code.UNHEALTHY,
                                            check.isPresent() ? name + " is unhealthy: " + fault : fault))));
                }
            });
            if (found.size() == checks.size()) {
                return List.copyOf(found);
            }
        }
    }

    private Map<ModStatus, Optional<Check>> beginAll(boolean onlyRequired) {
        Map<ModStatus, Optional<Check>> checks = new LinkedHashMap<>();
        ActiveCall call = tracker.enter(
                (unused, entered) -> {
                    entered.followEveryMod();
                    return null;
                },
                this);
        try {
            for (ModStatus status : registry.statuses()) {
                if (!onlyRequired || required.contains(status.name())) {
                    LoadedMod mod = status.state() == ModState.ENABLED ? registry.get(status.name()) : null;
                    checks.put(status, Optional.ofNullable(mod).map(this::begin));
                }
            }
            required.stream()
                    .filter(name -> registry.status(name) == null)
                    .forEach(name -> checks.put(
                            new ModStatus(name, Optional.empty(), ModState.UNLOADED, Optional.empty()),
                            Optional.empty()));
        } finally {
            call.leave();
        }
        return checks;
    }

    private static String whyNotEnabled(ModStatus status) {
        return status.problem()
                .map(Problem::message)
                .orElse(status.name()
                        + (status.manifest().isPresent()
                                ? " is " + status.state().id() + "."
                                : " is required in lamella.json, but no mod of that name is installed."));
    }
}
