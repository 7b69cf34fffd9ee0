package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each zip has what a release left in a home, 0.1.0 in format 1 and 0.2.0 in format 2, with the mod {@code farm} as it was compiled for that release.
 * The game planted three crops, destroyed the last one, and saved the others when it stopped.
 */
class StoredGamesIT extends Hosted {
    /** Format 1 has no counter of entities, so only the ids of the saved ones are known to be taken. */
    @ParameterizedTest
    @CsvSource({"1, 524289", "2, 786433"})
    void theSavedEntitiesComeBackAndNoIdIsGivenTwice(int format, long lastKnownId) {
        TestFiles.unzip(Path.of("src/test/resources/game-format-" + format + ".zip"), home.dir());
        startByHand();
        assertThat(run("crops"))
                .isEqualTo("[rye 3 9007199254740993 [0.5] alone, Gerste-ä 3 9007199254740993 [0.5] near rye]");
        assertThat(Long.parseLong(run("plant corn"))).isGreaterThan(lastKnownId);
    }
}
