package dev.lamella.stress.files;

import dev.lamella.stress.files.Oracle.Outcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Plays one history on the real Lamella, and can repeat its last command with a fault at each file operation. */
final class Trial {
    enum Mode {
        UNDISTURBED,
        FAILS,
        DISK_FULL,
        KILL,
        KILLED_RECOVERY,
        SECOND_PROCESS
    }

    /** The recovery is itself killed after one kill in so many. */
    private static final int RECOVERY_SAMPLE = 20;

    private final History history;
    private final Sandbox sandbox;
    private final Report report;
    // Most faults leave the same bytes, which need only one start and one series of rollbacks.
    private final Map<Tree, Sandbox.Result> starts = new HashMap<>();
    private final Set<Model> rolledBack = new HashSet<>();
    private Model before = Model.empty();
    private Step.Command command;
    private int stepNumber;

    Trial(History history, Sandbox sandbox, Report report) {
        this.history = history;
        this.sandbox = sandbox;
        this.report = report;
    }

    /** Plays all steps without a fault, and says whether they went as the model does. */
    boolean play() {
        Model model = before;
        for (Step step : history.steps()) {
            stepNumber++;
            if (step instanceof Step.CopyIn copyIn) {
                model = model.after(copyIn);
            } else if (step instanceof Step.FileChange change) {
                model = model.after(change);
            } else {
                before = model;
                command = (Step.Command) step;
                sandbox.mount(Node.FOLDER.equals(before.tree().get(history.mount())) ? history.mount() : null);
                model = attempt(Mode.UNDISTURBED, "no fault", () -> run(Mode.UNDISTURBED, Faults.NONE));
                if (model == null) {
                    return false;
                }
            }
        }
        checkEarlierVersions(Mode.UNDISTURBED, "no fault", model);
        return true;
    }

    /** Repeats the last command that was played, once for each fault. */
    void disturb() {
        var code = new ModCode();
        var kills = new KillPoints(sandbox, code);
        sandbox.run(before.tree(), command, code, kills);
        int count = history.seed();
        for (var kill : kills.points().entrySet()) {
            var oracle = new Oracle(before, command, kill.getKey().writes());
            recover(Mode.KILL, kill.getValue(), oracle, kill.getKey().tree());
            if (count++ % RECOVERY_SAMPLE == 0) {
                killRecovery(kill.getValue(), oracle, kill.getKey().tree());
            }
        }
        for (int i = 0; i < kills.operations().size(); i++) {
            fail(Mode.FAILS, new FailingOperation(i + 1, false));
            if (kills.operations().get(i).needsSpace()) {
                fail(Mode.DISK_FULL, new FailingOperation(i + 1, true));
            }
        }
    }

    /** Repeats the last command, while another home tries to start and to remove the mod between any two file operations. */
    void share() {
        try (SecondHome second = sandbox.secondHome()) {
            Faults interfering = operation -> {
                Tree found = sandbox.read();
                if (found.get(Tree.JOURNAL) == null) {
                    return;
                }
                for (String line :
                        List.of("start", "remove " + command.mods().get(0).name())) {
                    String answer = second.ask(line);
                    report.cover(Mode.SECOND_PROCESS.name());
                    if (!answer.contains("Another home is") || !sandbox.read().equals(found)) {
                        report.fail("a second home gets in", history + ", before " + operation + ": " + answer);
                    }
                }
            };
            attempt(Mode.SECOND_PROCESS, "a second home", () -> run(Mode.UNDISTURBED, interfering));
        }
    }

    private void fail(Mode mode, Faults faults) {
        checkEarlierVersions(mode, faults, attempt(mode, faults, () -> run(mode, faults)));
    }

    private Model run(Mode mode, Faults faults) {
        var code = new ModCode();
        Sandbox.Result result = sandbox.run(before.tree(), command, code, faults);
        var oracle = new Oracle(before, command, code.writes());
        Outcome outcome = oracle.checkReply(result, code.threw(), mode != Mode.UNDISTURBED);
        return checkStart(mode, oracle, outcome, start(result.tree()));
    }

    private void recover(Mode mode, String fault, Oracle oracle, Tree killed) {
        Model model = attempt(mode, fault, () -> {
            Sandbox.Result started = start(killed);
            return checkStart(mode, oracle, oracle.closestTo(started.tree()), started);
        });
        checkEarlierVersions(mode, fault, model);
    }

    private void killRecovery(String fault, Oracle oracle, Tree killed) {
        var kills = new KillPoints(sandbox, new ModCode());
        attempt(Mode.KILL, fault, () -> sandbox.start(killed, kills));
        kills.points()
                .forEach((point, second) -> recover(
                        Mode.KILLED_RECOVERY, fault + ", and in the next start " + second, oracle, point.tree()));
    }

    private Sandbox.Result start(Tree tree) {
        return starts.computeIfAbsent(tree, unused -> sandbox.start(tree, Faults.NONE));
    }

    private Model checkStart(Mode mode, Oracle oracle, Outcome outcome, Sandbox.Result started) {
        Model model = oracle.check(outcome, started, true);
        report.cover(mode + " " + outcome);
        report.cover(mode + " " + outcome + " " + command.word());
        return model;
    }

    /** The earlier versions must be all old or all new too, which shows only by rolling back until that is refused. */
    private void checkEarlierVersions(Mode mode, Object fault, Model from) {
        if (from != null && rolledBack.add(from)) {
            command.mods().forEach(mod -> attempt(mode, fault, () -> rollBackAll(mod, from)));
        }
    }

    private Model rollBackAll(Mod mod, Model from) {
        Step.Command rollback = Step.Command.offlineRollback(mod);
        Model model = from;
        for (int count = 1; ; count++) {
            Sandbox.Result result = sandbox.run(model.tree(), rollback, new ModCode(), Faults.NONE);
            var oracle = new Oracle(model, rollback, List.of());
            try {
                Outcome outcome = oracle.checkReply(result, false, false);
                model = oracle.check(outcome, result, true);
            } catch (Mismatch e) {
                throw new Mismatch(
                        "in a later rollback, " + e.kind,
                        "rollback " + count + " of " + mod.name() + ": " + e.getMessage());
            }
            if (!result.reply().ok()) {
                return model;
            }
        }
    }

    /** Reports a failure and returns {@code null}, so that one run finds the faults of every kind. */
    private <T> T attempt(Mode mode, Object fault, Supplier<T> check) {
        try {
            return check.get();
        } catch (RuntimeException e) {
            var detail = new StringWriter().append(e.getMessage());
            if (!(e instanceof Mismatch)) {
                e.printStackTrace(new PrintWriter(detail));
            }
            String kind = e instanceof Mismatch mismatch
                    ? mismatch.kind
                    : "it throws " + e.getClass().getSimpleName();
            report.fail(
                    mode + " " + command.word() + ": " + kind,
                    "%s%n  step %d, %s, with %s:%n  %s".formatted(history, stepNumber, mode, fault, detail));
            return null;
        }
    }
}
