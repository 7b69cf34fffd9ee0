package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The undos of the steps that a transaction has taken so far. */
public final class UndoLog {
    private Deque<Transactions.Step> undos = new ArrayDeque<>();
    private @Nullable DiskChange change;
    private Transactions.@Nullable Step undoOfFiles;

    /** Changes files that no mod has to stop or start for. */
    public static void applyAlone(DiskChange change) throws Rejection {
        var log = new UndoLog();
        log.runAll(() -> log.apply(change), problem -> {});
    }

    void push(Transactions.Step undo) {
        undos.push(undo);
    }

    /** Runs steps whose undos go to the bottom of the stack, so that they run last. */
    void undoLast(Transactions.Step steps) throws Rejection {
        Deque<Transactions.Step> earlier = undos;
        undos = new ArrayDeque<>();
        try {
            steps.run();
        } finally {
            earlier.addAll(undos);
            undos = earlier;
        }
    }

    /** Applies a change of files, which is committed after the last step. */
    void apply(DiskChange files) throws Rejection {
        change = files;
        undoOfFiles = files::undo;
        undos.push(undoOfFiles);
        files.apply();
    }

    /** Runs the steps and, if one fails, the undos. {@code failedUndo} is notified of each undo that also fails. */
    void runAll(Transactions.Step steps, Consumer<Problem> failedUndo) throws Rejection {
        try {
            steps.run();
            if (change != null) {
                change.commit();
            }
        } catch (Rejection e) {
            List<Problem> problems = new ArrayList<>(e.problems());
            rollBack(failedUndo.andThen(problems::add));
            throw new Rejection(problems);
        } catch (RuntimeException | Error fault) {
            rollBack(failedUndo);
            throw fault;
        }
    }

    private void rollBack(Consumer<Problem> failed) {
        while (!undos.isEmpty()) {
            Transactions.Step undo = undos.pop();
            try {
                undo.run();
            } catch (Rejection e) {
                String name = e.first().mod();
                failed.accept(new Problem(
                        name,
                        Code.ROLLBACK_FAILED,
                        name + " could not be put back as it was: " + e.first().message()));
                if (undo == undoOfFiles && change != null && !change.letsOldCodeRun()) {
                    undos.clear();
                }
            } catch (RuntimeException | Error fault) {
                InternalErrors.log("a roll-back", fault);
                failed.accept(new Problem(
                        "",
                        Code.ROLLBACK_FAILED,
                        "A step of the roll-back failed: " + ErrorText.describe(fault) + "."));
            }
        }
    }
}
