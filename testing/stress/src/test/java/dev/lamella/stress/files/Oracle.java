package dev.lamella.stress.files;

import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges what one run of a command has left: it must be all old or all new, with what the mods' code wrote meanwhile. */
final class Oracle {
    enum Outcome {
        OLD,
        NEW
    }

    private final Model old;
    private final Rules.Prediction prediction;
    /** What the new code wrote at shipped paths, which a failed command may keep under another name. */
    private final Set<Node> displaced = new HashSet<>();

    Oracle(Model before, Step.Command command, List<Write> writes) {
        old = before.with(before.tree().copy());
        writes.stream().filter(write -> !write.byNewCode()).forEach(write -> write.applyTo(old.tree()));
        prediction = Rules.predict(old, command);
        for (Write write : writes.stream().filter(Write::byNewCode).toList()) {
            write.applyTo(prediction.after().tree());
            if (prediction.shipped().contains(write.path())) {
                displaced.add(write.content());
            } else {
                write.applyTo(old.tree());
            }
        }
    }

    /** Checks a reply against the rules, the disk and the running mods, and returns what it says. */
    Outcome checkReply(Sandbox.Result result, boolean codeThrew, boolean disturbed) {
        Reply reply = result.reply();
        boolean mustFail = codeThrew || !prediction.refusals().isEmpty();
        boolean undoPending =
                reply.problems().stream().anyMatch(problem -> problem.code() == Problem.Code.ROLLBACK_FAILED);
        if (reply.ok() && mustFail) {
            throw new Mismatch("it is not refused", prediction.refusals() + " " + reply);
        }
        if (!disturbed && !reply.ok() && (!mustFail || undoPending)) {
            throw new Mismatch(
                    "it fails without a fault, as " + reply.problems().get(0).code(), reply);
        }
        Outcome outcome = reply.ok() ? Outcome.NEW : Outcome.OLD;
        if (undoPending) {
            if (result.running() != null
                    && !old.running().entrySet().containsAll(result.running().entrySet())) {
                throw new Mismatch("new code runs after rollback-failed", result.running() + " " + reply);
            }
            return outcome;
        }
        // A fault may have hit the clearing up, which the next start then finishes.
        check(outcome, result, !disturbed);
        for (String kept : reply.ok() ? prediction.kept() : List.<String>of()) {
            if (!reply.output().contains(Path.of(kept).getFileName().toString())) {
                throw new Mismatch("the reply does not name a kept file", kept + " " + reply);
            }
        }
        return outcome;
    }

    /** The outcome that a start after a kill has come closest to. */
    Outcome closestTo(Tree tree) {
        return prediction.refusals().isEmpty()
                        && differences(Outcome.NEW, tree).size()
                                < differences(Outcome.OLD, tree).size()
                ? Outcome.NEW
                : Outcome.OLD;
    }

    /** Checks that the disk and the running mods have that outcome, and returns the home to go on from. */
    Model check(Outcome outcome, Sandbox.Result result, boolean settled) {
        String context = "; all " + outcome + " is expected"
                + (result.reply() == null ? " after a start" : " after " + result.reply());
        List<Mismatch> differences = differences(outcome, result.tree());
        if (!differences.isEmpty()) {
            String all = differences.stream()
                    .map(Mismatch::getMessage)
                    .collect(Collectors.joining("\n    ", "\n    ", "\n    "));
            throw new Mismatch(differences.get(0).kind, all + context);
        }
        if (settled && result.tree().get(Tree.JOURNAL) != null) {
            throw new Mismatch(
                    Tree.JOURNAL + " is left", result.tree().under(Tree.JOURNAL).keySet() + context);
        }
        if (result.running() != null && !result.running().equals(model(outcome).running())) {
            throw new Mismatch(
                    "the wrong versions run",
                    result.running() + ", not " + model(outcome).running() + context);
        }
        return model(outcome).with(result.tree());
    }

    private Model model(Outcome outcome) {
        return outcome == Outcome.NEW ? prediction.after() : old;
    }

    /** The gravest comes first. */
    private List<Mismatch> differences(Outcome outcome, Tree tree) {
        Map<String, Node> expected = model(outcome).tree().visible();
        Map<String, Node> actual = tree.visible();
        List<Mismatch> grave = new ArrayList<>();
        List<Mismatch> others = new ArrayList<>();
        expected.forEach((path, node) -> {
            Node found = actual.get(path);
            if (node.equals(found)) {
                return;
            }
            String detail = path + " is " + (found == null ? "missing" : found) + ", not " + node;
            if (path.startsWith(Tree.OUTSIDE)) {
                grave.add(0, new Mismatch("a file behind a link is wrong", detail));
            } else if (prediction.shipped().contains(path)) {
                others.add(new Mismatch("a shipped path is wrong", detail));
            } else {
                grave.add(new Mismatch("a user's file is " + (found == null ? "missing" : "overwritten"), detail));
            }
        });
        actual.forEach((path, node) -> {
            boolean mayStay =
                    node.equals(prediction.seeds().get(path)) || (path.contains(".kept") && displaced.contains(node));
            if (!expected.containsKey(path) && !(outcome == Outcome.OLD && mayStay)) {
                others.add(new Mismatch("a file is left over", path + " is " + node));
            }
        });
        grave.addAll(others);
        return grave;
    }
}
