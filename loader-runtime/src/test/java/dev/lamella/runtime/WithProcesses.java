package dev.lamella.runtime;

import dev.lamella.testkit.TestHome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test a home and real processes, and ends those that it leaves running. */
abstract class WithProcesses {
    @TempDir
    Path work;

    TestHome home;
    private final List<Running> started = new ArrayList<>();

    @BeforeEach
    void makeHome() {
        Assumptions.assumeFalse(OS.WINDOWS.isCurrentOs(), "These tests use a POSIX shell");
        home = new TestHome(work);
    }

    @AfterEach
    void endProcesses() {
        started.forEach(Running::kill);
    }

    Launch program(Object... command) {
        return new Launch(work, started, command);
    }

    Launch java(Object... arguments) {
        return program(Launch.JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .with(arguments);
    }

    /** Lamella without its launcher, and without a home. */
    Launch bare(Object... arguments) {
        return java("--module-path", Launch.LIB, "-m", "dev.lamella.runtime").with(arguments);
    }

    /** Lamella without its launcher, on the test's home. */
    Launch lamella(Object... arguments) {
        return bare(arguments).with("--home", home.dir());
    }

    Launch run() {
        return lamella("run", "--json");
    }
}
