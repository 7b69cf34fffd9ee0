package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullHeapIT extends WithProcesses {
    private static final String FILL = "while (ALL.add(new long[16])) {}";

    private static TestMod hog() {
        return mod("hog").members("static final List<Object> ALL = new LinkedList<>();");
    }

    private Running start(String collector) {
        return program(
                        Launch.JAVA,
                        "-Xmx64m",
                        "-XX:+Use" + collector,
                        "--module-path",
                        Launch.LIB,
                        "-m",
                        "dev.lamella.runtime")
                .with("run", "--json", "--home", home.dir())
                .ready();
    }

    @ParameterizedTest
    @ValueSource(strings = {"G1GC", "SerialGC"})
    void aHeapThatStaysFullEndsTheProcessEvenIfTheModCatchesTheError(String collector) {
        home.add(hog().command(
                        "fill",
                        "{ new Thread(() -> { while (true) try { " + FILL
                                + " } catch (Error e) {} }).start(); return 1; }"));

        Running.Ended ended = start(collector).type("fill\n").end();

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("Java ran out of memory");
    }

    @ParameterizedTest
    @ValueSource(strings = {"G1GC", "SerialGC"})
    void anUpdateThatFillsTheHeapIsRolledBack(String collector) {
        home.add(hog().command("version", "1"));
        Path update = home.build(hog().version("2.0.0").onEnable(FILL));
        Running running = start(collector);

        for (int i = 0; i < 2; i++) {
            assertThat(running.ask("install \"" + update + "\"").toString())
                    .containsAnyOf("OutOfMemoryError", "ran out of memory");
            assertThat(running.ok("version")).isEqualTo("1");
        }
        running.ok("reload hog");
    }
}
