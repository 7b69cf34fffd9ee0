package dev.lamella.core.operator.console;

import dev.lamella.api.ProbationEvent;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.core.lifecycle.operation.Probation;
import dev.lamella.core.support.text.Text;
import java.util.List;
import java.util.Map;

/** What the console says of a probation. */
final class ProbationText {
    private ProbationText() {}

    /** One word, for the JSON console. */
    static String id(Probation probation) {
        return probation
                .outcome()
                .map(verdict -> Text.fold(verdict.step().name()).replace('_', '-'))
                .orElse("running");
    }

    /** For {@code list}; empty where nothing needs attention. */
    static String note(Probation probation) {
        return switch (probation.outcome().map(ProbationEvent::step).orElse(ProbationEvent.Step.STARTED)) {
            case STARTED -> "on probation";
            case ROLLED_BACK -> "its update was rolled back";
            case FAILED -> "failed its probation";
            case PASSED, CANCELLED -> "";
        };
    }

    /** For {@code show}. */
    static String line(Probation probation) {
        return probation.outcome().map(ProbationEvent::message).orElse(probation.secondsLeft() + " s left");
    }

    /** The reply of an install that has waited for its verdict. */
    static Reply after(Reply install, ProbationEvent verdict) {
        return verdict.step() == ProbationEvent.Step.PASSED
                ? new Reply(List.of(), install.output() + "\n" + verdict.message(), install.data())
                : new Reply(
                        List.of(new Problem(verdict.mods().get(0), Problem.Code.UNHEALTHY, verdict.message())),
                        "",
                        Map.of());
    }
}
