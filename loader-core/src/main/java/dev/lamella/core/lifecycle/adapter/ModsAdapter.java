package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Deployment;
import dev.lamella.api.Leak;
import dev.lamella.api.LeakTrace;
import dev.lamella.api.Mod;
import dev.lamella.api.ModHealth;
import dev.lamella.api.ModStatus;
import dev.lamella.api.ModUsage;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.ProbationEvent;
import dev.lamella.api.Problem;
import dev.lamella.api.Registration;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.operation.InstallRequest;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.Operations.OperationRunner;
import dev.lamella.core.lifecycle.operation.Probation;
import dev.lamella.core.lifecycle.state.HealthChecks;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.unload.LeakDetector;
import dev.lamella.core.lifecycle.usage.UsageMonitor;
import dev.lamella.core.loading.layer.ModClassLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Implements {@link Mods} for one mod or the host, in whose name it asks for operations. */
public final class ModsAdapter implements Mods {
    private final ModRegistry registry;
    private final Operations operations;
    private final LeakDetector leaks;
    private final UsageMonitor usage;
    private final HealthChecks health;
    private final CallTracker tracker;
    private final Function<Scope, Deployment> deployments;
    private final Scope requester;

    public ModsAdapter(
            ModRegistry registry,
            Operations operations,
            LeakDetector leaks,
            UsageMonitor usage,
            HealthChecks health,
            CallTracker tracker,
            Function<Scope, Deployment> deployments,
            Scope requester) {
        this.deployments = deployments;
        this.usage = usage;
        this.health = health;
        this.tracker = tracker;
        this.registry = registry;
        this.operations = operations;
        this.leaks = leaks;
        this.requester = requester;
    }

    @Override
    public Registration enter(String mod) {
        return HostCall.begin(mod, true, requester, registry, tracker).orElseThrow();
    }

    @Override
    public Registration enterAsync(String mod) {
        if (mod.equals(EVERY_MOD)) {
            throw new IllegalArgumentException("An asynchronous call must name one mod.");
        }
        return HostCall.beginAsync(mod, requester, registry, tracker);
    }

    @Override
    public Optional<Registration> tryEnter(String mod) {
        return HostCall.begin(mod, false, requester, registry, tracker).map(Registration.class::cast);
    }

    @Override
    public Set<String> aboutToRestart() {
        return tracker.aboutToRestart();
    }

    @Override
    public Registration whileWaiting(Supplier<? extends Registration> release) {
        return tracker.whileWaiting(requester, release);
    }

    @Override
    public List<Mod> all() {
        return registry.allSeenBy(requester).stream()
                .<Mod>map(LoadedMod::context)
                .toList();
    }

    @Override
    public Optional<Mod> find(String name) {
        return Optional.ofNullable(registry.seenBy(requester, name)).map(LoadedMod::context);
    }

    @Override
    public Optional<Mod> owner(Class<?> type) {
        for (ClassLoader loader = type.getClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof ModClassLoader ours) {
                return registry.loadsOf(ours.layer().snapshot().name())
                        .filter(mod -> mod.linked().layer() == ours.layer())
                        .findAny()
                        .map(LoadedMod::context);
            }
        }
        return Optional.empty();
    }

    @Override
    public List<ModStatus> statuses() {
        return registry.statuses();
    }

    @Override
    public List<ModUsage> usage(Duration time) {
        return usage.measure(time);
    }

    @Override
    public List<ModHealth> health() {
        return health.of(false);
    }

    @Override
    public List<Problem> readiness() {
        return health.of(true).stream().flatMap(mod -> mod.problem().stream()).toList();
    }

    @Override
    public Optional<CompletableFuture<ProbationEvent>> probation(String mod) {
        return operations.probationOf(mod).map(Probation::verdict);
    }

    @Override
    public Deployment deployment() {
        return deployments.apply(requester);
    }

    @Override
    public List<Leak> leaks() {
        return leaks.leaks();
    }

    @Override
    public List<LeakTrace> traceLeaks() throws IOException {
        return leaks.trace();
    }

    @Override
    public CompletableFuture<Outcome> load(List<String> names, Set<Option> options) {
        Operations.requireAmong(options, "load", Option.FORCE);
        boolean force = options.contains(Option.FORCE);
        return submit(names, (mods, all) -> mods.load(all, force));
    }

    @Override
    public CompletableFuture<Outcome> enable(List<String> names, boolean cascade) {
        return submit(names, (mods, all) -> mods.enable(all, cascade));
    }

    @Override
    public CompletableFuture<Outcome> disable(List<String> names, Set<Option> options) {
        Operations.requireAmong(options, "disable", Option.CASCADE, Option.KEEP);
        boolean cascade = options.contains(Option.CASCADE);
        boolean keep = options.contains(Option.KEEP);
        return submit(names, (mods, all) -> mods.disable(all, cascade, keep));
    }

    @Override
    public CompletableFuture<Outcome> unload(List<String> names, boolean cascade) {
        return submit(names, (mods, all) -> mods.unload(all, cascade));
    }

    @Override
    public CompletableFuture<Outcome> reactivate(String name, boolean cascade) {
        return submit(List.of(name), (mods, all) -> mods.reactivate(name, cascade));
    }

    @Override
    public CompletableFuture<Outcome> reload(List<String> names, Set<Option> options) {
        Operations.requireAmong(options, "reload", Option.FORCE);
        boolean force = options.contains(Option.FORCE);
        return submit(names, (mods, all) -> mods.reload(all, force));
    }

    @Override
    public CompletableFuture<Outcome> install(List<Path> packages) {
        return submit(packages, (mods, all) -> mods.install(InstallRequest.of(all)));
    }

    @Override
    public CompletableFuture<Outcome> rollback(List<String> names) {
        return submit(names, (mods, all) -> mods.rollback(all, false, false));
    }

    @Override
    public CompletableFuture<Outcome> remove(List<String> names, boolean cascade) {
        return submit(names, (mods, all) -> mods.remove(all, cascade, false));
    }

    private <T> CompletableFuture<Outcome> submit(
            List<T> arguments, BiFunction<OperationRunner, List<T>, Outcome> request) {
        List<T> copy = List.copyOf(arguments);
        if (copy.isEmpty()) {
            throw new IllegalArgumentException("The list is empty.");
        }
        return operations
                .submit(requester.asRequester(), mods -> request.apply(mods, copy))
                .copy();
    }
}
