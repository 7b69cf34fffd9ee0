package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.core.facility.scope.OperationFuture;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Accepts requests for operations from any thread. When its turn comes, a request gets an {@link OperationRunner} and
 * exclusive access to the mods.
 */
public final class Operations {
    private static final String PROBATION = "its probation";

    /** The classes that carry operations out. They are made at the first request, since a start needs none. */
    public static final class Implementations {
        private final LoadOperations loads;
        private final StateOperations states;
        private final InstallOperations installs;
        private final ProbationOperations probation;

        public Implementations(
                LoadOperations loads,
                StateOperations states,
                InstallOperations installs,
                ProbationOperations probation) {
            this.probation = probation;
            this.loads = loads;
            this.states = states;
            this.installs = installs;
        }
    }

    private final OperationQueue queue;
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final DisabledMods disabledMods;
    private final Supplier<Implementations> factory;
    private final Probations probations;
    private final RuntimeThreads threads;
    private @Nullable Implementations made;
    private @Nullable ProbationWatch watch;

    public Operations(
            OperationQueue queue,
            ModRegistry registry,
            ModTransitions transitions,
            DisabledMods disabledMods,
            Probations probations,
            RuntimeThreads threads,
            Supplier<Implementations> factory) {
        this.queue = queue;
        this.registry = registry;
        this.transitions = transitions;
        this.disabledMods = disabledMods;
        this.factory = factory;
        this.probations = probations;
        this.threads = threads;
    }

    /** Queues a request.  {@code requester} is what the log calls whoever asks, such as {@code the console}. */
    public CompletableFuture<Outcome> submit(String requester, Function<OperationRunner, Outcome> request) {
        return queue.submit(() -> run(requester, request));
    }

    private Outcome run(String requester, Function<OperationRunner, Outcome> request) {
        try {
            disabledMods.refresh();
            made = made != null ? made : factory.get();
            return request.apply(new OperationRunner(made, new OperationLog(requester, Level.WARN, registry::status)));
        } finally {
            if (made != null) {
                InternalErrors.runOrLog("a probation", made.probation::settle);
            }
            InternalErrors.runOrLog("the end of an operation", transitions::endOperation);
            watch = watch != null ? watch : new ProbationWatch(probations, threads, this);
            watch.plan();
        }
    }

    /** The probation of the mod's last install in this process, which may have ended. */
    public Optional<Probation> probationOf(String mod) {
        return probations.of(mod);
    }

    /** Returns the probation of the mod's last install, if it is running or paused. */
    public Optional<Probation> unfinishedProbationOf(String mod) {
        return probations.unfinished(mod);
    }

    /** Carries out the verdicts that are due, in its turn among the operations, and waits for that. */
    void decideProbations() {
        await(PROBATION, on -> {
            on.probation.decide(on.log);
            return new Outcome(List.of(), List.of());
        });
    }

    /** The last step of a start, on the operation thread. */
    public void resumeProbations(List<Install> unproven) {
        run(PROBATION, on -> {
            on.probation.resume(unproven, on.log);
            return new Outcome(List.of(), List.of());
        });
    }

    /** Queues a request and waits for it. On a thread that may not wait, it is refused and not queued. */
    public Outcome await(String requester, Function<OperationRunner, Outcome> request) {
        return queue.mayWait()
                ? submit(requester, request).join()
                : Outcome.failed(new Problem(
                        "",
                        Problem.Code.REFUSED,
                        OperationFuture.CANNOT_WAIT + " Use mods(), or run the command in a task."));
    }

    /** The operations, which the manual describes. Each is a transaction, is logged, and throws no refusal. */
    public static final class OperationRunner implements FileOperations {
        private final LoadOperations loads;
        private final StateOperations states;
        private final InstallOperations installs;
        private final ProbationOperations probation;
        private final OperationLog log;

        private OperationRunner(Implementations parts, OperationLog log) {
            this.loads = parts.loads;
            this.states = parts.states;
            this.installs = parts.installs;
            this.probation = parts.probation;
            this.log = log;
        }

        /**
         * Loads mods. With {@code force}, this and the other operations that bring new code check neither the code's
         * links nor the version of its data.
         */
        public Outcome load(List<String> mods, boolean force) {
            return probation.follow(log.run("load", mods, forced(force), () -> loads.load(mods, force)));
        }

        public Outcome enable(List<String> mods, boolean cascade) {
            return log.run("enable", mods, options(cascade), () -> states.enable(mods, cascade));
        }

        /** With {@code keep}, the mods are not loaded at later starts either. */
        public Outcome disable(List<String> mods, boolean cascade, boolean keep) {
            return log.run(
                    "disable",
                    mods,
                    options(cascade) + (keep ? " --keep" : ""),
                    () -> states.disable(mods, cascade, keep));
        }

        public Outcome unload(List<String> mods, boolean cascade) {
            return log.run("unload", mods, options(cascade), () -> states.unload(mods, cascade));
        }

        public Outcome reactivate(String mod, boolean cascade) {
            return log.run("reactivate", List.of(mod), options(cascade), () -> states.reactivate(mod, cascade));
        }

        public Outcome reload(List<String> mods, boolean force) {
            return probation.follow(log.run("reload", mods, forced(force), () -> loads.reload(mods, force)));
        }

        @Override
        public Outcome install(InstallRequest request) {
            return request.dryRun() ? installs.install(request, null, log) : probation.install(request, log);
        }

        public Outcome installWithoutProbation(List<Path> packages) {
            return install(InstallRequest.of(packages, Option.PROVEN));
        }

        @Override
        public Outcome rollback(List<String> mods, boolean force, boolean dryRun) {
            Outcome result = installs.rollback(mods, force, dryRun, log);
            return dryRun ? result : probation.follow(result);
        }

        @Override
        public Outcome remove(List<String> mods, boolean cascade, boolean dryRun) {
            Outcome result = installs.remove(mods, cascade, dryRun, log);
            return dryRun ? result : probation.follow(result);
        }

        @Override
        public Outcome inventory(boolean compareFiles, Consumer<ModOnDisk> found) {
            return installs.inventory(compareFiles, found);
        }

        /** Retries the failed mods that were waiting for a mod that has arrived or changed. */
        public Outcome loadWaitingFor(String mod) {
            return log.run("load what waited for", List.of(mod), "", () -> loads.loadWaitingFor(mod));
        }

        /** Reads again what is on the disk and not loaded, so that the statuses show it. */
        public Outcome rescan() {
            return log.run("rescan", List.of(), "", loads::rescan);
        }
    }

    /** Ignoring an option would be unsafe, as with a dry run that really runs. */
    public static Set<Option> requireAmong(Collection<Option> given, String operation, Option... known) {
        for (Option option : given) {
            if (!List.of(known).contains(option)) {
                throw new IllegalArgumentException(operation + " does not have the option " + option
                        + ". Its options are " + List.of(known) + ".");
            }
        }
        return Set.copyOf(given);
    }

    /** The options of an operation, as the log has them. */
    public static String options(boolean cascade) {
        return cascade ? " --cascade" : "";
    }

    public static String forced(boolean force) {
        return force ? " --force" : "";
    }
}
