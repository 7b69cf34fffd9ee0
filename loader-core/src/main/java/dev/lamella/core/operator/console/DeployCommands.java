package dev.lamella.core.operator.console;

import static dev.lamella.core.operator.console.BuiltInCommand.all;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModChange;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModRepositories.Coordinates;
import dev.lamella.api.Outcome;
import dev.lamella.api.ProbationEvent;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.lifecycle.operation.ModOnDisk;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.Probation;
import dev.lamella.core.operator.console.BuiltInCommand.Apply;
import dev.lamella.core.operator.console.BuiltInCommand.Install;
import dev.lamella.core.operator.console.BuiltInCommand.Lock;
import dev.lamella.core.operator.console.BuiltInCommand.Remove;
import dev.lamella.core.operator.console.BuiltInCommand.Rollback;
import dev.lamella.core.operator.deploy.Deployer;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Table;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The commands that deploy mods, for the console of a running home, for that of a stopped one, and for the API. */
public final class DeployCommands {
    private final Deployer deployer;
    private final Deployer.Turns turns;
    /** {@code null} in a stopped home. */
    private final @Nullable Operations operations;

    private interface Change {
        Outcome make(Deployer.Turns turns) throws Rejection;
    }

    private interface Query {
        Reply answer() throws Rejection;
    }

    DeployCommands(Deployer deployer, Deployer.Turns turns, @Nullable Operations operations) {
        this.deployer = deployer;
        this.turns = turns;
        this.operations = operations;
    }

    /** The commands of a running home, in the name of a requester. */
    public static DeployCommands of(Deployer deployer, Operations operations, String requester) {
        return new DeployCommands(deployer, work -> operations.await(requester, work::apply), operations);
    }

    Reply install(Install args) {
        return change(
                BuiltInCommand.INSTALL,
                args.dryRun(),
                args.wait_(),
                turns -> deployer.install(
                        turns,
                        all(args.source(), args.more()),
                        chosen(Map.of(Option.FORCE, args.force(), Option.DRY_RUN, args.dryRun()))));
    }

    private static Set<Option> chosen(Map<Option, Boolean> flags) {
        return flags.keySet().stream().filter(flags::get).collect(Collectors.toSet());
    }

    Reply rollback(Rollback args) {
        return change(
                BuiltInCommand.ROLLBACK,
                args.dryRun(),
                false,
                turns -> turns.take(on -> on.rollback(all(args.mod(), args.more()), args.force(), args.dryRun())));
    }

    Reply remove(Remove args) {
        return change(
                BuiltInCommand.REMOVE,
                args.dryRun(),
                false,
                turns -> turns.take(on -> on.remove(all(args.mod(), args.more()), args.cascade(), args.dryRun())));
    }

    Reply apply(Apply args) {
        return apply(
                () -> Deployer.read(args.file()),
                Set.of(),
                chosen(Map.of(
                        Option.PRUNE,
                        args.prune(),
                        Option.FORCE,
                        args.force(),
                        Option.WAIT,
                        args.wait_(),
                        Option.DRY_RUN,
                        args.dryRun())));
    }

    Reply apply(Deployer.Entries lock, Set<String> ignored, Set<Option> options) {
        return change(
                BuiltInCommand.APPLY,
                options.contains(Option.DRY_RUN),
                options.contains(Option.WAIT),
                turns -> deployer.apply(turns, lock, ignored, options));
    }

    List<LockedMod> installed() {
        try {
            return Deployer.asLocked(Deployer.inventory(turns, true));
        } catch (Rejection e) {
            throw new ModRefusal(e.first().message());
        }
    }

    public Reply apply(Path lockFile, boolean prune) {
        return apply(new Apply(lockFile, prune, false, false, false));
    }

    private Reply change(BuiltInCommand command, boolean dryRun, boolean wait, Change change) {
        if (wait && operations == null) {
            return CommandTable.badCommand(
                    "", "On a stopped home the probation begins at the next start, so there is nothing to wait for.");
        }
        List<CompletableFuture<ProbationEvent>> verdicts = new ArrayList<>();
        return refusing(() -> {
            // The verdict is taken within the operation, since the next one may end the probation.
            Outcome result = change.make(work -> turns.take(on -> {
                Outcome done = work.apply(on);
                if (wait && !dryRun) {
                    verdicts.addAll(verdictsOn(done));
                }
                return done;
            }));
            Reply reply = ChangeText.reply(command, result, dryRun);
            for (CompletableFuture<ProbationEvent> verdict : verdicts) {
                reply = reply.ok() ? ProbationText.after(reply, verdict.join()) : reply;
            }
            return reply;
        });
    }

    /**
     * Returns the verdicts to wait for. A command that has changed nothing may repeat an earlier command whose
     * probation is still running, and then shares that probation's verdict.
     */
    private List<CompletableFuture<ProbationEvent>> verdictsOn(Outcome result) {
        boolean changed = result.changes().stream().anyMatch(ModChange.Files.class::isInstance);
        return result.changes().stream()
                .flatMap(change -> Objects.requireNonNull(operations)
                        .unfinishedProbationOf(change.mod())
                        .filter(probation -> change instanceof ModChange.Files
                                || (!changed && ChangeText.isUnchanged(change) && !probation.isPaused()))
                        .stream())
                .distinct()
                .map(Probation::verdict)
                .toList();
    }

    private static Reply refusing(Query query) {
        try {
            return query.answer();
        } catch (Rejection e) {
            return Reply.failed(e.problems());
        }
    }

    Reply lock(Lock args) {
        return refusing(() -> {
            List<ModOnDisk> mods = Deployer.lock(turns, args.file());
            return Reply.of("Locked " + count(mods.size()) + " in "
                    + Text.printable(args.file().toString()) + "."
                    + remark(
                            mods, mod -> mod.source().isEmpty(), "These have no source, so apply can only check them: ")
                    + remark(
                            mods,
                            mod -> !files(mod).faults().isEmpty(),
                            "The files of these are not as they were shipped, as verify shows: "));
        });
    }

    Reply verify() {
        return refusing(() -> {
            List<ModOnDisk> mods = Deployer.inventory(turns, true);
            List<Problem> problems = mods.stream()
                    .flatMap(mod -> files(mod).faults().stream()
                            .map(fault -> new Problem(mod.name(), Problem.Code.FILE_CHANGED, Text.printable(fault))))
                    .toList();
            long checked = mods.stream().filter(mod -> files(mod).recorded()).count();
            return !problems.isEmpty()
                    ? Reply.failed(problems)
                    : Reply.of("The files of " + count(checked) + " are as they were shipped."
                            + remark(
                                    mods,
                                    mod -> !files(mod).recorded(),
                                    "These were copied in by hand, and cannot be checked: "));
        });
    }

    Reply outdated() {
        return refusing(() -> {
            List<Deployer.Outdated> mods = deployer.outdated(turns);
            var table = new Table().row("MOD", "INSTALLED", "NEWER", "SOURCE");
            List<Map<String, Object>> data = new ArrayList<>();
            for (Deployer.Outdated mod : mods) {
                if (!mod.newer().isEmpty()) {
                    Coordinates installed = mod.installed();
                    String source = new Coordinates(installed.group(), installed.artifact(), "").toString();
                    table.row(mod.mod(), installed.version(), Text.printable(String.join(", ", mod.newer())), source);
                    data.add(new TreeMap<>(Map.of(
                            "mod", mod.mod(), "version", installed.version(), "newer", mod.newer(), "source", source)));
                }
            }
            String none = mods.isEmpty() ? "No mod came from a repository." : "No mod has a newer release.";
            List<String> unknown = mods.stream()
                    .filter(mod -> !mod.listed())
                    .map(Deployer.Outdated::mod)
                    .toList();
            String doubt = unknown.isEmpty() ? "" : "No repository lists a release of " + Text.list(unknown) + ".";
            String text = !data.isEmpty() ? table.text() + "\n" + doubt : unknown.isEmpty() ? none : doubt;
            return new Reply(List.of(), text.stripTrailing(), Map.of("outdated", data));
        });
    }

    private static ModOnDisk.Files files(ModOnDisk mod) {
        return Objects.requireNonNull(mod.files());
    }

    private static String remark(List<ModOnDisk> mods, Predicate<ModOnDisk> concerned, String lead) {
        List<String> names =
                mods.stream().filter(concerned).map(ModOnDisk::name).toList();
        return names.isEmpty() ? "" : "\n" + lead + Text.list(names) + ".";
    }

    static String count(long mods) {
        return mods + (mods == 1 ? " mod" : " mods");
    }
}
