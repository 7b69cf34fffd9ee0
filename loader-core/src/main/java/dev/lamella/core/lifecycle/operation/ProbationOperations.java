package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State.Kind;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Outcome;
import dev.lamella.api.ProbationEvent.Step;
import dev.lamella.api.Problem;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.support.home.UnprovenInstalls.Effect;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import dev.lamella.core.support.home.UnprovenInstalls.Item;
import dev.lamella.core.support.text.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Puts installs on probation, and carries the verdicts out. All of it runs on the operation thread. */
public final class ProbationOperations {
    private static final Set<Kind> STARTED = Set.of(Kind.LOADED, Kind.RELOADED, Kind.RESTARTED);

    private final Probations probations;
    private final ModRegistry registry;
    private final InstallOperations installs;
    private final InstallReverter reverter;

    public ProbationOperations(
            Probations probations,
            ModRegistry registry,
            InstallOperations installs,
            LoadOperations loads,
            StateOperations states) {
        this.probations = probations;
        this.registry = registry;
        this.installs = installs;
        this.reverter = new InstallReverter(probations, installs, loads, states);
    }

    Outcome install(InstallRequest request, OperationLog log) {
        if (probations.length.isZero() || request.options().contains(Option.PROVEN)) {
            return follow(installs.install(request, null, log));
        }
        var observer = new InstallOperations.Observer() {
            final Map<String, Baseline> baselines = new HashMap<>();
            Optional<Install> made = Optional.empty();

            @Override
            public void aboutToInstall(Collection<String> mods) {
                baselines.putAll(probations.baselines(registry.withDependents(mods)));
            }

            @Override
            public void installed(Install install) {
                made = Optional.of(install);
            }
        };
        Outcome result = installs.install(request, observer, log);
        follow(new Outcome(
                result.changes().stream()
                        .filter(change -> request.pruned().contains(change.mod()))
                        .toList(),
                List.of()));
        List<String> started = started(result);
        settle();
        observer.made
                .filter(install -> install.mods().stream().anyMatch(started::contains))
                .ifPresent(install -> startOrPause(probations.add(install, started, observer.baselines)));
        return result;
    }

    private boolean isRunning(Probation probation) {
        return probation.install.mods().stream().anyMatch(registry::isEnabled);
    }

    private void startOrPause(Probation probation) {
        if (isRunning(probation)) {
            registry.withDependents(probation.install.mods())
                    .forEach(mod -> probation.watched.putIfAbsent(mod.name(), new WatchedMod(Baseline.unknown())));
            probations.start(probation);
        } else {
            probations.pause(probation);
        }
    }

    /** Pauses or restarts probations after each operation, because a version proves nothing while it is not enabled. */
    void settle() {
        probations.active.stream()
                .filter(probation -> probation.isPaused() == isRunning(probation))
                .forEach(this::startOrPause);
    }

    private static List<String> started(Outcome result) {
        return result.changes().stream()
                .filter(change -> change instanceof ModChange.State state && STARTED.contains(state.kind()))
                .map(ModChange::mod)
                .toList();
    }

    /**
     * Updates the probations after an operation that has no probation of its own. From now on, the behaviour of the
     * mods that the operation has changed says nothing about an install.
     */
    Outcome follow(Outcome result) {
        List<Install> all = probations.active.stream().map(each -> each.install).toList();
        for (Probation probation : probations.active) {
            for (ModChange change : result.changes()) {
                Kind kind = change instanceof ModChange.State state ? state.kind() : null;
                boolean replaced = change instanceof ModChange.Files
                        || kind == Kind.RELOADED
                        || (kind == Kind.LOADED && !isStillInstalled(probation.install, all));
                if (replaced && probation.install.mods().contains(change.mod())) {
                    installs.forget(List.of(probation.install));
                    probations.end(
                            probation,
                            Step.CANCELLED,
                            "The probation of " + probation.title()
                                    + " has ended without a verdict, because " + change.mod()
                                    + " has been reloaded, replaced or removed.");
                    break;
                } else if (replaced) {
                    probation.watched.remove(change.mod());
                }
            }
        }
        return result;
    }

    /** Rolls back the installs that have failed, and passes the installs whose probation time is over. */
    void decide(OperationLog log) {
        Probations.Failure failure = probations.findFailure();
        if (failure != null) {
            InstallReverter.Result result = reverter.revert(failure.probation(), false, log);
            installs.forget(List.of(failure.probation().install));
            fail(failure.probation(), failure.cause(), result);
            if (!result.reverted().isEmpty()) {
                failure.probation()
                        .watched
                        .forEach((name, watched) -> Optional.ofNullable(registry.get(name))
                                .ifPresent(mod -> mod.scope().gate().stats().inherit(watched.baseline.old())));
            }
            probations.running().stream()
                    .filter(earlier -> result.reverted().stream().anyMatch(earlier::watchesSameModAs))
                    .forEach(probations::start);
            return;
        }
        List<Probation> due = probations.due();
        installs.forget(due.stream().map(probation -> probation.install).toList());
        due.forEach(probations::pass);
    }

    private void fail(Probation probation, String cause, InstallReverter.Result result) {
        if (result.reverted().isEmpty()) {
            probations.end(
                    probation,
                    Step.FAILED,
                    "The install of " + probation.title() + " has failed its probation: " + cause + " "
                            + result.remark());
        }
        for (Probation reverted : result.reverted()) {
            probations.end(
                    reverted,
                    Step.ROLLED_BACK,
                    ("The install of " + reverted.title() + " has been rolled back: " + cause + " " + result.remark())
                            .strip());
        }
    }

    /** At a start: rolls back each unproven install that has not started, and puts the others on probation again. */
    void resume(List<Install> unproven, OperationLog log) {
        for (Install install : unproven) {
            if (isStillInstalled(install, unproven)) {
                probations.add(
                        install,
                        registry.withDependents(install.mods()).stream()
                                .map(LoadedMod::name)
                                .toList(),
                        Map.of());
            } else {
                installs.forget(List.of(install));
            }
        }
        List<Probation> all = List.copyOf(probations.active);
        for (int i = all.size() - 1; i >= 0; i--) {
            Probation probation = all.get(i);
            if (probations.active.contains(probation)) {
                revertIfNotStarted(probation, log);
            }
        }
        installs.noteStart();
        probations.active.forEach(this::startOrPause);
    }

    /** Somebody may have copied another version in by hand. */
    private boolean isStillInstalled(Install install, List<Install> unproven) {
        for (Item item : install.items()) {
            Item expected = unproven.stream()
                    .flatMap(each -> each.items().stream())
                    .filter(each -> each.mod().equals(item.mod()))
                    .reduce(item, (earlier, later) -> later);
            ModStatus status = registry.status(item.mod());
            boolean asExpected = expected.effect() == Effect.REMOVED
                    ? status == null
                    : status != null
                            && status.manifest().map(Text::version).stream().allMatch(expected.version()::equals);
            if (!asExpected) {
                return false;
            }
        }
        return true;
    }

    private void revertIfNotStarted(Probation probation, OperationLog log) {
        Optional<Problem> own = probation.install.mods().stream()
                .map(registry::status)
                .filter(status -> status != null && status.state() != ModState.ENABLED)
                .flatMap(status -> status.problem().stream())
                .filter(problem -> problem.code() != Problem.Code.WRONG_PLATFORM)
                .findFirst();
        List<LoadedMod> failed = registry.withDependents(probation.install.mods()).stream()
                .filter(LoadedMod::enableFailed)
                .toList();
        Optional<Problem> cause = own.or(() ->
                failed.stream().flatMap(mod -> mod.status().problem().stream()).findFirst());
        if (cause.isEmpty()) {
            return;
        }
        InstallReverter.Result result =
                revertEnabling(probation, failed.stream().map(LoadedMod::name).toList(), log);
        if (result.reverted().isEmpty() && own.isPresent() && failed.size() > 1) {
            // A dependent may fail for a reason of its own.
            result = revertEnabling(probation, probation.install.mods(), log);
        }
        fail(probation, cause.get().message(), result);
    }

    private InstallReverter.Result revertEnabling(Probation probation, List<String> failed, OperationLog log) {
        registry.enableAtNextUpdate(failed);
        try {
            return reverter.revert(probation, true, log);
        } finally {
            registry.enableAtNextUpdate(List.of());
        }
    }
}
