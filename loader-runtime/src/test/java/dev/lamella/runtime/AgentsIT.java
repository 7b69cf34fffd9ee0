package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Path;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.Test;

class AgentsIT extends WithProcesses {
    @Test
    void aModSeesTheBootClassPath() {
        Path spy = home.jar(
                "spy.jar",
                new TestJar()
                        .source("spy.Spy", "public class Spy { public static String word() { return \"seen\"; } }"));
        home.add(mod("a").plain().against(spy).command("spy", "spy.Spy.word()"));
        Running running = run().jvm("-Xbootclasspath/a:" + spy).ready();

        running.ok("reload a");

        assertThat(running.ok("spy")).isEqualTo("seen");
    }

    @Test
    void jacocoCoversAClassWhoseCallsAreRedirected() throws IOException {
        home.add(mod("a").type("Work", """
                class Work {
                    static Object first() { java.util.function.Supplier<Thread> maker = Thread::new; return maker.get(); }
                    static Object never() { return new Timer(); }
                    static Object last() { return new ThreadLocal<>().getClass().getSimpleName(); }
                }""").command("work", "Work.first() == null ? null : Work.last()"));
        Path results = work.resolve("jacoco.exec");
        Running running = run().jvm("-javaagent:" + TestJar.locationOf(org.jacoco.agent.rt.RT.class)
                        + "=includes=m.*,destfile=" + results)
                .ready();
        assertThat(running.ok("work")).isEqualTo("ModThreadLocal");
        running.stop();

        var recorded = new ExecFileLoader();
        recorded.load(results.toFile());
        var coverage = new CoverageBuilder();
        new Analyzer(recorded.getExecutionDataStore(), coverage)
                .analyzeAll(home.file("mods/a/mod.jar").toFile());
        assertThat(coverage.getNoMatchClasses()).isEmpty();
        assertThat(coverage.getClasses().stream()
                        .filter(type -> type.getName().endsWith("/Work"))
                        .flatMap(type -> type.getMethods().stream())
                        .filter(method -> method.getInstructionCounter().getMissedCount() == 0)
                        .map(method -> method.getName()))
                .containsExactly("first", "last");
    }
}
