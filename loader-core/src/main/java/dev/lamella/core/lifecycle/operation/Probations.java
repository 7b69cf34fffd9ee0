package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ProbationEvent;
import dev.lamella.api.ProbationEvent.Step;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.OperationFuture;
import dev.lamella.core.lifecycle.state.HealthChecks;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Holds the probations that are under way, the oldest first, and the last probation of each mod. Operations change it,
 * and anybody may read it.
 */
public final class Probations implements AutoCloseable {
    /** For how long past its end a probation waits for health checks that have begun to fail. */
    private static final Duration LONGEST_DOUBT = Duration.ofSeconds(20);

    final List<Probation> active = new CopyOnWriteArrayList<>();
    final Duration length;

    private final Map<String, Probation> latest = new ConcurrentHashMap<>();
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final HealthChecks health;
    private final CallTracker tracker;
    private final RuntimeThreads threads;

    public Probations(
            Duration length,
            ModRegistry registry,
            ModTransitions transitions,
            HealthChecks health,
            CallTracker tracker,
            RuntimeThreads threads) {
        this.length = length;
        this.registry = registry;
        this.transitions = transitions;
        this.health = health;
        this.tracker = tracker;
        this.threads = threads;
    }

    /** The probation of the mod's last install in this process, which may have ended. */
    Optional<Probation> of(String mod) {
        return unfinished(mod).or(() -> Optional.ofNullable(latest.get(mod)));
    }

    /** Returns the probation of the mod's last install, if it is running or paused. */
    Optional<Probation> unfinished(String mod) {
        return active.stream()
                .filter(probation -> probation.install.mods().contains(mod))
                .reduce((earlier, later) -> later);
    }

    /**
     * Records the baselines of mods that are about to be restarted. A mod that is itself on probation keeps its earlier
     * baseline.
     */
    Map<String, Baseline> baselines(List<LoadedMod> mods) {
        Map<LoadedMod, HealthChecks.Check> checks = new HashMap<>();
        Map<String, Baseline> baselines = new HashMap<>();
        for (LoadedMod mod : mods) {
            Optional<WatchedMod> unproven = active.stream()
                    .filter(Probation::hasEarlierVersion)
                    .flatMap(probation -> Optional.ofNullable(probation.watched.get(mod.name())).stream())
                    .findFirst();
            unproven.ifPresentOrElse(
                    watched -> baselines.put(mod.name(), watched.baseline), () -> checks.put(mod, health.begin(mod)));
        }
        checks.forEach((mod, check) -> baselines.put(
                mod.name(),
                new Baseline(mod.scope().gate().stats(), check.await().fault().isPresent())));
        return baselines;
    }

    /** Makes a probation, which is not announced yet. */
    Probation add(Install install, Collection<String> watched, Map<String, Baseline> baselines) {
        var probation = new Probation(install, new OperationFuture<>(tracker));
        watched.forEach(
                mod -> probation.watched.put(mod, new WatchedMod(baselines.getOrDefault(mod, Baseline.unknown()))));
        probation.end = System.nanoTime() + length.toNanos();
        active.add(probation);
        return probation;
    }

    /** Begins a probation, or begins it again after a pause or the roll-back of a later install. */
    void start(Probation probation) {
        probation.end = System.nanoTime() + length.toNanos();
        if (probation.isPaused()) {
            probation.verdict = new OperationFuture<>(tracker);
            probation.outcome = null;
        }
        String seconds =
                BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros().toPlainString();
        announce(
                probation,
                Step.STARTED,
                "The install of " + probation.title() + " is on probation for " + seconds + " s.");
    }

    void end(Probation probation, Step step, String message) {
        probation.install.mods().forEach(mod -> latest.put(mod, probation));
        active.remove(probation);
        conclude(probation, step, message);
    }

    private void conclude(Probation probation, Step step, String message) {
        ProbationEvent event = announce(probation, step, message);
        probation.outcome = event;
        CompletableFuture<ProbationEvent> verdict = probation.verdict;
        // What is chained to the future must not hold up the operation.
        threads.execute(() -> verdict.complete(event));
    }

    /** Whoever waits for the verdict is told that there is none yet. */
    void pause(Probation probation) {
        conclude(
                probation,
                Step.CANCELLED,
                "The install of " + probation.title()
                        + " stays without a verdict, because it is not enabled. Its probation begins when it is.");
    }

    List<Probation> running() {
        return active.stream().filter(probation -> !probation.isPaused()).toList();
    }

    private ProbationEvent announce(Probation probation, Step step, String message) {
        var event = new ProbationEvent(probation.install.mods(), step, Text.printable(message));
        Log.CORE
                .atLevel(step == Step.ROLLED_BACK || step == Step.FAILED ? Level.ERROR : Level.INFO)
                .log("{}", event.message());
        transitions.announce(event);
        return event;
    }

    /** A mod's failure, and the probation that is held responsible for it. */
    record Failure(Probation probation, String cause) {}

    /**
     * Checks each watched mod once. If several installs have restarted a mod, the newest install that can be rolled
     * back is held responsible for it.
     */
    synchronized @Nullable Failure findFailure() {
        Map<String, Probation> answering = new HashMap<>();
        for (Probation probation : running()) {
            probation
                    .watched
                    .keySet()
                    .forEach(mod -> answering.merge(
                            mod,
                            probation,
                            (earlier, later) ->
                                    earlier.hasEarlierVersion() && !later.hasEarlierVersion() ? earlier : later));
        }
        for (Map.Entry<String, Probation> each : answering.entrySet()) {
            LoadedMod mod = registry.get(each.getKey());
            WatchedMod watched = each.getValue().watched.get(each.getKey());
            if (watched != null && (mod == null || !mod.isEnabled())) {
                watched.rest();
            }
            Optional<String> cause =
                    mod == null || watched == null || !mod.isEnabled() ? Optional.empty() : watched.look(mod, health);
            if (cause.isPresent()) {
                return new Failure(each.getValue(), each.getKey() + " " + Text.sentence(cause.get()));
            }
        }
        return null;
    }

    /**
     * Returns the probations whose time is up. A probation waits for each later install that has restarted one of its
     * mods, because that install may be rolled back.
     */
    synchronized List<Probation> due() {
        List<Probation> waiting = new ArrayList<>();
        List<Probation> due = new ArrayList<>();
        List<Probation> all = running();
        for (int i = all.size() - 1; i >= 0; i--) {
            Probation probation = all.get(i);
            boolean waits = System.nanoTime() - probation.end < 0
                    || waiting.stream().anyMatch(probation::watchesSameModAs)
                    || (System.nanoTime() - probation.end < LONGEST_DOUBT.toNanos()
                            && probation.watched.values().stream().anyMatch(WatchedMod::isInDoubt));
            (waits ? waiting : due).add(0, probation);
        }
        return due;
    }

    void pass(Probation probation) {
        var message = new StringBuilder("The install of " + probation.title() + " has passed its probation.");
        synchronized (this) {
            probation.watched.forEach((mod, watched) -> watched.remark().ifPresent(remark -> {
                Log.CORE.warn("{} {}", mod, Text.sentence(remark));
                message.append(' ').append(mod).append(' ').append(Text.sentence(remark));
            }));
        }
        end(probation, Step.PASSED, message.toString());
    }

    /** At a shutdown. The stored list stays, so the probations begin again at the next start. */
    @Override
    public void close() {
        for (Probation probation : active) {
            probation.verdict.complete(new ProbationEvent(
                    probation.install.mods(),
                    Step.CANCELLED,
                    "The runtime has stopped during the probation of " + probation.title()
                            + ", which begins again at the next start."));
        }
        active.clear();
    }
}
