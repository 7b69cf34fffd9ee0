package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.ModChange;
import dev.lamella.api.Outcome;
import dev.lamella.core.support.home.UnprovenInstalls.Effect;
import dev.lamella.core.support.home.UnprovenInstalls.Install;
import dev.lamella.core.support.home.UnprovenInstalls.Item;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reverts an install that has failed its probation, together with the later installs of the same mods. */
final class InstallReverter {
    /**
     * @param reverted empty if nothing has changed
     * @param remark what else the operator should know, in whole sentences
     */
    record Result(List<Probation> reverted, String remark) {}

    private final Probations probations;
    private final InstallOperations installs;
    private final LoadOperations loads;
    private final StateOperations states;

    InstallReverter(Probations probations, InstallOperations installs, LoadOperations loads, StateOperations states) {
        this.probations = probations;
        this.installs = installs;
        this.loads = loads;
        this.states = states;
    }

    /**
     * Reverts the failed install. If the previous version does not start, and has not passed its own probation either,
     * this method goes further back.
     */
    Result revert(Probation failed, boolean atStart, OperationLog log) {
        Result first = null;
        for (Optional<Probation> oldest = Optional.of(failed); oldest.isPresent(); oldest = before(oldest.get())) {
            Result result = revertAll(withLaterOnes(oldest.get()), atStart, log);
            if (!result.reverted().isEmpty()) {
                return result;
            }
            first = first != null ? first : result;
        }
        return Objects.requireNonNull(first);
    }

    private Optional<Probation> before(Probation probation) {
        return probations.active.stream()
                .takeWhile(other -> other != probation)
                .filter(other -> other.hasEarlierVersion() && other.installsSameModAs(probation))
                .reduce((earlier, later) -> later);
    }

    private List<Probation> withLaterOnes(Probation oldest) {
        List<Probation> group = new ArrayList<>();
        for (Probation probation : probations.active) {
            if (probation == oldest || group.stream().anyMatch(probation::installsSameModAs)) {
                group.add(probation);
            }
        }
        return group;
    }

    private Result revertAll(List<Probation> group, boolean atStart, OperationLog log) {
        if (group.stream().noneMatch(Probation::hasEarlierVersion)) {
            return new Result(List.of(), "It stays, because there is no earlier version to go back to.");
        }
        List<String> migrated = group.stream()
                .filter(each -> !(atStart && each.install.unstarted()))
                .flatMap(each -> each.install.items().stream())
                .filter(item -> item.effect() == Effect.MIGRATED)
                .map(Item::mod)
                .toList();
        if (!migrated.isEmpty()) {
            return new Result(
                    List.of(),
                    "It stays, because it has raised the dataVersion of " + Text.list(migrated)
                            + ", and the earlier version cannot read the data.");
        }
        List<Install> all = group.stream().map(each -> each.install).toList();
        List<String> added = all.stream()
                .flatMap(install -> install.items().stream())
                .filter(item -> item.effect() == Effect.ADDED)
                .map(Item::mod)
                .toList();
        // A mod that the update has added may need the new version of an updated mod, so it is unloaded first. If an
        // updated mod needs the added mod instead, the added mod is unloaded afterwards.
        List<String> unloaded = new ArrayList<>(added);
        unloaded.removeIf(mod -> !states.tryUnload(mod));
        Outcome rollback = installs.revert(all, log);
        if (!rollback.problems().isEmpty()) {
            log.run("load", unloaded, "", () -> loads.load(unloaded, false));
            return new Result(
                    List.of(),
                    "It stays, because the roll-back has failed. With the earlier version: "
                            + rollback.problems().get(0).message());
        }
        List<String> remarks = new ArrayList<>();
        for (ModChange change : rollback.changes()) {
            if (change instanceof ModChange.Files files) {
                remarks.add(Text.title(files.mod(), files.version()) + " is back.");
            } else if (change instanceof ModChange.Warning warning) {
                remarks.add(warning.message());
            } else if (((ModChange.State) change).kind() == ModChange.State.Kind.AWAITS_RESTART) {
                remarks.add(change.mod() + " is a preload mod, so this takes effect at the next start.");
            }
        }
        if (!added.isEmpty()) {
            Outcome removal = installs.remove(added, false, false, log);
            remarks.add(
                    removal.problems().isEmpty()
                            ? "What it had added has been removed: " + Text.list(added) + "."
                            : "What it had added stays: "
                                    + removal.problems().get(0).message());
        }
        return new Result(group, String.join(" ", remarks));
    }
}
