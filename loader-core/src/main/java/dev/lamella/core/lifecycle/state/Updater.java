package dev.lamella.core.lifecycle.state;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Problem;
import dev.lamella.api.Registration;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Hold.Extent;
import dev.lamella.core.facility.scope.Update;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Puts new loads of mods in the place of old ones, as one transaction.
 *
 * <p>The mods that may overlap are <em>staged</em> first: they load and enable beside the old versions, which go on serving. If all
 * have been staged, the update commits, callers <em>switch</em> to the new versions, and the old ones stop afterwards. Otherwise the
 * update <em>takes over</em>: it holds the callers, stops the old versions, and starts the rest. An update without overlap is one that
 * takes over before it has staged anything.
 */
public final class Updater {
    /**
     * What is to be replaced. All lists are in load order.
     *
     * @param targets the mods that come from the disk. The others restart from the code that they had
     */
    public record Plan(List<LoadedMod> old, List<LoadedMod> fresh, Set<String> targets, Set<String> toEnable) {}

    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final Transactions transactions;
    private final CallDrains drains;
    private final CallbackExecutor callbacks;
    private final CallTracker tracker;
    private final OpenResources resources;

    public Updater(
            ModRegistry registry,
            ModTransitions transitions,
            Transactions transactions,
            CallDrains drains,
            CallbackExecutor callbacks,
            CallTracker tracker,
            OpenResources resources) {
        this.registry = registry;
        this.transitions = transitions;
        this.transactions = transactions;
        this.drains = drains;
        this.callbacks = callbacks;
        this.tracker = tracker;
        this.resources = resources;
    }

    /** Runs the update, and returns what the operator should know about it. Loads that it never reaches are left to the caller. */
    public List<UpdateNotes.Note> run(Plan plan, @Nullable DiskChange change) throws Rejection {
        var notes = new UpdateNotes(plan.old());
        Update update = tracker.beginUpdate(gates(plan.old()), plan.old().isEmpty() ? List.of() : gates(plan.fresh()));
        var run = new Run(plan, update, notes);
        Rejection failure = null;
        try {
            transactions.run(
                    transaction -> run.takeSteps(transaction, change),
                    run::switchOver,
                    () -> tracker.hold().settle());
        } catch (Rejection e) {
            failure = e;
        } finally {
            run.oldStopped.complete(Optional.empty());
            plan.fresh().forEach(mod -> mod.takeOver = null);
            callbacks.interject(null);
            tracker.endUpdate();
            resources.closeUnwanted();
            notes.log();
        }
        if (failure != null) {
            throw notes.explain(failure, update.longestWaitNanos());
        }
        return notes.all(update.longestWaitNanos());
    }

    private static List<CallGate> gates(List<LoadedMod> mods) {
        return mods.stream().map(mod -> mod.scope.gate()).toList();
    }

    private final class Run {
        private final Plan plan;
        private final List<LoadedMod> old;
        private final Update update;
        private final UpdateNotes notes;
        /**
         * The future that a mod waits on after it has asked to take over. If the update has failed instead, its value
         * is the reason.
         */
        private final CompletableFuture<Optional<String>> oldStopped = new CompletableFuture<>();

        private List<LoadedMod> late = List.of();
        private volatile boolean staging;
        private volatile @Nullable String askedToTakeOver;
        private boolean tookOver;
        private @Nullable Rejection takeOverFailure;

        Run(Plan plan, Update update, UpdateNotes notes) {
            this.plan = plan;
            this.old = plan.old();
            this.update = update;
            this.notes = notes;
        }

        void takeSteps(Transactions.Transaction transaction, @Nullable DiskChange change) throws Rejection {
            OverlapRules rules = transitions.overlapRules(old, plan.fresh());
            List<LoadedMod> early = rules.early();
            late = new ArrayList<>(plan.fresh());
            late.removeAll(Set.copyOf(early));
            if (early.isEmpty()) {
                takeOver(transaction, rules.reasonToTakeOver());
            }
            if (change != null) {
                transaction.apply(change);
            }
            if (!early.isEmpty()) {
                stage(transaction, early);
                String reason = askedToTakeOver != null ? askedToTakeOver : rules.reasonToTakeOver();
                if (reason != null) {
                    takeOver(transaction, reason);
                }
            }
            start(transaction, late);
        }

        private void start(Transactions.Transaction transaction, List<LoadedMod> mods) throws Rejection {
            for (LoadedMod mod : mods) {
                if (staging) {
                    mod.scope.stage();
                }
                transaction.load(mod);
                requireNoFailedTakeOver();
            }
            for (LoadedMod mod : mods) {
                if (plan.toEnable().contains(mod.name())) {
                    transaction.enable(mod);
                    requireNoFailedTakeOver();
                }
            }
        }

        private void requireNoFailedTakeOver() throws Rejection {
            if (takeOverFailure != null) {
                throw takeOverFailure;
            }
        }

        private void stage(Transactions.Transaction transaction, List<LoadedMod> mods) throws Rejection {
            update.setOverlapping(true);
            tracker.beginHold(Extent.NEW_VERSIONS);
            inheritSettings(mods);
            for (LoadedMod mod : mods) {
                mod.takeOver = reason -> awaitTakeOver(transaction, reason);
            }
            staging = true;
            try {
                start(transaction, mods);
            } catch (Rejection e) {
                oldStopped.complete(Optional.of(e.first().message()));
                requireNoFailedTakeOver();
                notes.failedBesideOldVersion = !tookOver;
                throw e;
            } finally {
                staging = false;
            }
        }

        /** Runs on a thread of the new code. The operation's thread, which is waiting for a callback, does the work. */
        private void awaitTakeOver(Transactions.Transaction transaction, String reason) {
            if (!oldStopped.isDone() && (staging || tracker.current().mayWaitForOperations())) {
                askedToTakeOver = reason;
                callbacks.interject(() -> takeOverInCallback(transaction, reason));
                try (Registration wait = tracker.beginWait(oldStopped)) {
                    RuntimeThreads.await(oldStopped).ifPresent(failure -> {
                        throw new ModRefusal("it cannot take over, because the update has failed. " + failure);
                    });
                }
            }
        }

        private void takeOverInCallback(Transactions.Transaction transaction, String reason) {
            try {
                if (staging) {
                    takeOver(transaction, reason);
                }
            } catch (Rejection e) {
                takeOverFailure = e;
            } catch (RuntimeException | Error fault) {
                InternalErrors.log("a take-over", fault);
                takeOverFailure = new Rejection(
                        old.get(0).name(),
                        Problem.Code.CALLBACK_FAILED,
                        "The old version could not be stopped: " + ErrorText.describe(fault) + ".");
            }
            if (takeOverFailure != null) {
                oldStopped.complete(Optional.of(takeOverFailure.first().message()));
            }
        }

        private void takeOver(Transactions.Transaction transaction, @Nullable String reason) throws Rejection {
            if (tookOver || old.isEmpty()) {
                tookOver = true;
                return;
            }
            tookOver = true;
            staging = false;
            notes.reasonToTakeOver = reason;
            try {
                drains.hold(old, Extent.ALL);
                for (LoadedMod mod : old) {
                    transitions.tryReadingState(mod);
                }
                transaction.undoLast(() -> {
                    transaction.disableKeepingState(old, true);
                    inheritSettings(late);
                    transaction.unload(old);
                });
            } catch (Rejection e) {
                oldStopped.complete(Optional.of(e.first().message()));
                throw e;
            }
            update.setOverlapping(false);
            for (LoadedMod mod : staged()) {
                transaction.handStateTo(mod);
                transitions.unstage(mod);
                transitions.announceStagedSteps(mod);
            }
            oldStopped.complete(Optional.empty());
        }

        private List<LoadedMod> staged() {
            return plan.fresh().stream().filter(registry::isStaged).toList();
        }

        /** A mod that is only restarted keeps what has been set at the console. */
        private void inheritSettings(List<LoadedMod> mods) {
            for (LoadedMod mod : mods) {
                LoadedMod was = registry.get(mod.name());
                if (was != null && !plan.targets().contains(mod.name())) {
                    mod.settings().inherit(was.settings().sources());
                }
            }
        }

        /**
         * Runs after the commit, so nothing here can fail the update. Callers wait only while the watchers of services
         * are notified.
         */
        void switchOver(Transactions.Transaction transaction) {
            if (tookOver) {
                return;
            }
            List<LoadedMod> staged = staged();
            InternalErrors.runOrLog("a switch", () -> drains.holdForSwitch(old));
            update.switchOver();
            old.forEach(transitions::retire);
            staged.forEach(transitions::unstage);
            tracker.beginHold(Extent.NONE);

            InternalErrors.runOrLog("a switch", () -> drains.hold(old, Extent.OLD_VERSIONS));
            for (int i = old.size() - 1; i >= 0; i--) {
                if (old.get(i).isEnabled()) {
                    transitions.disable(old.get(i));
                    transitions.finishQueuedWork(old.get(i));
                }
            }
            // The old code may have called keep for the first time since the switch.
            transaction.saveStateIfPossible(old);
            for (int i = old.size() - 1; i >= 0; i--) {
                transitions.unload(old.get(i));
            }
            for (LoadedMod mod : staged) {
                transaction.handStateTo(mod);
                mod.keptState().losses().forEach(loss -> mod.scope.logLifecycle(Level.WARN, loss));
            }
            oldStopped.complete(Optional.empty());
            staged.forEach(transitions::announceStagedSteps);
        }
    }
}
