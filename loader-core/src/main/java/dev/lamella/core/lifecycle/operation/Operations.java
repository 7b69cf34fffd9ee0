package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.facility.scope.OperationFuture;
import dev.lamella.core.lifecycle.callback.Faults;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.support.home.DisabledMods;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.event.Level;

/** Takes requests for operations from any thread. A request gets {@link ModOperations}, and the mods to itself, in its turn. */
public final class Operations {
    private final OperationQueue queue;
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final DisabledMods disabledMods;
    private final Loading loading;
    private final Switching switching;
    private final Installs installs;

    public Operations(
            OperationQueue queue,
            ModRegistry registry,
            ModTransitions transitions,
            DisabledMods disabledMods,
            Loading loading,
            Switching switching,
            Installs installs) {
        this.queue = queue;
        this.registry = registry;
        this.transitions = transitions;
        this.disabledMods = disabledMods;
        this.loading = loading;
        this.switching = switching;
        this.installs = installs;
    }

    /** Queues a request. {@code requester} is what the log calls whoever asks, such as {@code the console}. */
    public CompletableFuture<OperationResult> submit(
            String requester, Function<ModOperations, OperationResult> request) {
        return queue.submit(() -> {
            try {
                disabledMods.refresh();
                return request.apply(new ModOperations(new OperationLog(requester, Level.WARN, registry::status)));
            } finally {
                Faults.survive("the end of an operation", transitions::endOperation);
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
    public final class ModOperations {
        private final OperationLog log;

        private ModOperations(OperationLog log) {
            this.log = log;
        }

        /** With {@code force}, this and the other operations that bring new code do not check its links. */
        public OperationResult load(String mod, boolean force) {
            return log.run("load", List.of(mod), forced(force), () -> loading.load(mod, force));
        }

        public OperationResult enable(String mod, boolean cascade) {
            return log.run("enable", List.of(mod), options(cascade), () -> switching.enable(mod, cascade));
        }

        /** With {@code keep}, the mod is not loaded at later starts either. */
        public OperationResult disable(String mod, boolean cascade, boolean keep) {
            return log.run(
                    "disable",
                    List.of(mod),
                    options(cascade) + (keep ? " --keep" : ""),
                    () -> switching.disable(mod, cascade, keep));
        }

        public OperationResult unload(String mod, boolean cascade) {
            return log.run("unload", List.of(mod), options(cascade), () -> switching.unload(mod, cascade));
        }

        public OperationResult reactivate(String mod, boolean cascade) {
            return log.run("reactivate", List.of(mod), options(cascade), () -> switching.reactivate(mod, cascade));
        }

        public OperationResult reload(List<String> mods, boolean force) {
            return log.run("reload", mods, forced(force), () -> loading.reload(mods, force));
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
            return log.run("load what waited for", List.of(mod), "", () -> loading.loadWaitingFor(mod));
        }

        /** Reads again what is on the disk and not loaded, so that the statuses show it. */
        public OperationResult rescan() {
            return log.run("rescan", List.of(), "", loading::rescan);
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
