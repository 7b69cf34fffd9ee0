package dev.lamella.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static Report checked(int changes, String problem) {
        return new Report(new Report.Answer("r", Report.Step.CHECKED, changes, ""), "", Map.of(), problem);
    }

    @Test
    void theFirstMemberIsAHealthyOneThatStartsNewCode() {
        var rollout = new Rollout("r", "a", false, false, Rollout.Phase.CHECKING, List.of(), "");
        var members = Map.of(
                "a@1", checked(0, ""), "b@1", checked(3, "It is ill."), "c@1", checked(1, ""), "d@1", checked(2, ""));
        FleetState next = new Planner(FleetState.NEW.with(rollout), rollout, members, List.of(), 25, false).next();
        assertThat(next.rollout().batch()).containsExactly("d@1");
    }
}
