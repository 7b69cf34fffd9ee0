package dev.lamella.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.AbstractAssert;

/** Assertions on what an operation or a command told its user. */
public final class OutcomeAssert extends AbstractAssert<OutcomeAssert, List<Problem>> {
    private OutcomeAssert(List<Problem> problems) {
        super(problems, OutcomeAssert.class);
    }

    public static OutcomeAssert assertOutcome(Reply reply) {
        return new OutcomeAssert(reply.problems());
    }

    public static OutcomeAssert assertOutcome(List<Problem> problems) {
        return new OutcomeAssert(problems);
    }

    public OutcomeAssert isRefused(Code code) {
        assertThat(actual).as("%s", actual).extracting(Problem::code).contains(code);
        return this;
    }

    public OutcomeAssert mentioning(String... words) {
        assertThat(actual.stream().map(Problem::message).collect(Collectors.joining(" ")))
                .contains(words);
        return this;
    }
}
