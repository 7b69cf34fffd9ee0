package dev.lamella.stress.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Checks that no history and no fault loses a user's file, or leaves a mod half old and half new. */
class FilesTest {
    private static final int SEEDS = Integer.getInteger("stress.seeds", 3);
    /** One seed to repeat, instead of all. */
    private static final Integer SEED = Integer.getInteger("stress.seed");

    private final Report report = new Report();

    @Test
    void commandsDoWhatTheModelDoes() {
        // These are cheap, and the rarer rules need many.
        play(Math.max(100, SEEDS * 25), false);
        assertCovered("UNDISTURBED OLD", 5);
        assertCovered("UNDISTURBED NEW install", 25);
        assertCovered("UNDISTURBED NEW remove", 3);
        assertCovered("UNDISTURBED NEW rollback", 3);
    }

    @Test
    void aFaultAtAnyOperationLeavesAllOldOrAllNew() {
        play(SEEDS, true);
        assertCovered("FAILS OLD", 30);
        assertCovered("FAILS NEW", 1);
        assertCovered("DISK_FULL OLD", 10);
        assertCovered("KILL OLD", 15);
        assertCovered("KILL NEW", 1);
        assertCovered("SECOND_PROCESS", 30);
        assertCovered("KILLED_RECOVERY OLD", 3);
    }

    /** Each history has a sandbox of its own, so they can share the cores. */
    private void play(int seeds, boolean disturb) {
        (SEED == null ? IntStream.rangeClosed(1, seeds) : IntStream.of(SEED))
                .parallel()
                .forEach(seed -> {
                    try (var sandbox = new Sandbox()) {
                        var trial = new Trial(HistoryGenerator.generate(seed), sandbox, report);
                        if (trial.play() && disturb) {
                            trial.disturb();
                            trial.share();
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        report.assertNoFailure();
    }

    private void assertCovered(String what, int timesPerSeed) {
        if (SEED == null) {
            assertThat(report.covered(what)).as(what).isGreaterThanOrEqualTo(timesPerSeed * SEEDS);
        }
    }
}
