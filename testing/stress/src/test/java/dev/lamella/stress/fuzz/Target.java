package dev.lamella.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;

/** Something that reads bytes which a user wrote. */
interface Target extends AutoCloseable {
    /** Returns whether the input was accepted, and throws if it was refused in any but the documented way. */
    boolean read(byte[] input) throws Exception;

    /** The inputs that fuzzing starts from: some good, some bad, and those that have found a fault. */
    List<byte[]> corpus();

    @Override
    default void close() {}

    static List<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }

    /** Checks that a refusal says something, and that no input has put a control character into it. */
    static boolean refused(String message) {
        assertThat(message).isNotBlank().doesNotContainPattern("\\p{Cc}");
        return false;
    }

    /** A parser refuses with this very class, not a subclass that slipped out of the JDK, and says why. */
    static void assertDocumented(IllegalArgumentException refusal) {
        assertThat(refusal)
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .message()
                .isNotBlank();
    }
}
