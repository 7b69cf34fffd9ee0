package dev.lamella.stress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CorpusTest {
    static Stream<String> targets() {
        return Fuzzer.TARGETS.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void onlyDocumentedErrorsComeOut(String name) throws Exception {
        Set<Boolean> accepted = new HashSet<>();
        try (Target target = Fuzzer.TARGETS.get(name).get()) {
            for (byte[] input : target.corpus()) {
                accepted.add(target.read(input));
            }
        }
        assertThat(accepted).as("a corpus has good input and bad").containsExactlyInAnyOrder(true, false);
    }
}
