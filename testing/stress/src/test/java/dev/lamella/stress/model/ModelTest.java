package dev.lamella.stress.model;

import dev.lamella.stress.TemporaryFolder;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

class ModelTest {
    @Provide
    Arbitrary<History> histories() {
        return History.any();
    }

    @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
    void theRuntimeDoesWhatTheModelDoes(@ForAll("histories") History history) throws Exception {
        try (var home = TemporaryFolder.create()) {
            new Trial(home.path(), Statistics::collect).play(history);
        }
        Statistics.coverage(coverage -> {
            for (Trial.Result result : Trial.Result.values()) {
                coverage.check(result).count(count -> count > 0);
            }
            for (Trial.Overlap result : Trial.Overlap.values()) {
                coverage.check(result).count(count -> count > 0);
            }
            for (Memories.Case reached : Memories.Case.values()) {
                coverage.check(reached).count(count -> count > 0);
            }
        });
    }
}
