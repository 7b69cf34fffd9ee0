package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.facility.scope.OperationFuture;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.support.home.DisabledMods;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Takes requests for operations from any thread. A request gets {@link ModOperations}, and the mods to itself, in its turn. */
public final class Operations {

    /** The classes that carry operations out. They are made at the first request, since a start needs none. */
    public static final class Implementations {
        private final LoadOperations loads;
        private final StateOperations states;
        private final InstallOperations installs;

        public Implementations(LoadOperations loads, StateOperations states, InstallOperations installs) {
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
    private @Nullable Implementations made;

    public Operations(
            OperationQueue queue,
            ModRegistry registry,
            ModTransitions transitions,
            DisabledMods disabledMods,
            Supplier<Implementations> factory) {
        this.queue = queue;
        this.registry = registry;
        this.transitions = transitions;
        this.disabledMods = disabledMods;
        this.factory = factory;
    }

    /** Queues a request.  {@code requester} is what the log calls whoever asks, such as {@code the console}. */
    public CompletableFuture<OperationResult> submit(
            String requester, Function<ModOperations, OperationResult> request) {
        return queue.submit(() -> {
            try {
                disabledMods.refresh();
                made = made != null ? made : factory.get();
                return request.apply(
                        new ModOperations(made, new OperationLog(requester, Level.WARN, registry::status)));
            } finally {
                InternalErrors.runOrLog("the end of an operation", transitions::endOperation);
            }
        });
    }

    /** Queues a request and waits for it. On a thread that may not wait, it is refused and not queued. */
    public OperationResult await(String requester, Function<ModOperations, OperationResult> request) {
        return queue.mayWait()
                ? submit(requester, request).join()
                : OperationResult.refused(OperationFuture.CANNOT_WAIT + " Use mods(), or run the command in a task.");
    }

    /** The operations, which the manual describes. Each is a transaction, is logged, and throws no refusal. */
    public static final class ModOperations {
        private final LoadOperations loads;
        private final StateOperations states;
        private final InstallOperations installs;
        private final OperationLog log;

        private ModOperations(Implementations parts, OperationLog log) {
            this.loads = parts.loads;
            this.states = parts.states;
            this.installs = parts.installs;
            this.log = log;
        }

        /** With {@code force}, this and the other operations that bring new code do not check its links. */
        public OperationResult load(List<String> mods, boolean force) {
            return log.run("load", mods, forced(force), () -> loads.load(mods, force));
        }

        public OperationResult enable(List<String> mods, boolean cascade) {
            return log.run("enable", mods, options(cascade), () -> states.enable(mods, cascade));
        }

        /** With {@code keep}, the mods are not loaded at later starts either. */
        public OperationResult disable(List<String> mods, boolean cascade, boolean keep) {
            return log.run(
                    "disable",
                    mods,
                    options(cascade) + (keep ? " --keep" : ""),
                    () -> states.disable(mods, cascade, keep));
        }

        public OperationResult unload(List<String> mods, boolean cascade) {
            return log.run("unload", mods, options(cascade), () -> states.unload(mods, cascade));
        }

        public OperationResult reactivate(String mod, boolean cascade) {
            return log.run("reactivate", List.of(mod), options(cascade), () -> states.reactivate(mod, cascade));
        }

        public OperationResult reload(List<String> mods, boolean force) {
            return log.run("reload", mods, forced(force), () -> loads.reload(mods, force));
        }

        public OperationResult install(List<Path> packages, boolean force) {
            return installs.install(packages, force, log);
        }

        public OperationResult rollback(List<String> mods, boolean force) {
            return installs.rollback(mods, force, log);
        }

        public OperationResult remove(List<String> mods, boolean cascade) {
            return installs.remove(mods, cascade, log);
        }

        /** Tries again the failed mods that were waiting for one that has come or changed. */
        public OperationResult loadWaitingFor(String mod) {
            return log.run("load what waited for", List.of(mod), "", () -> loads.loadWaitingFor(mod));
        }

        /** Reads again what is on the disk and not loaded, so that the statuses show it. */
        public OperationResult rescan() {
            return log.run("rescan", List.of(), "", loads::rescan);
        }
    }

    /** The options of an operation, as the log has them. */
    public static String options(boolean cascade) {
        return cascade ? " --cascade" : "";
    }

    public static String forced(boolean force) {
        return force ? " --force" : "";
    }
}
