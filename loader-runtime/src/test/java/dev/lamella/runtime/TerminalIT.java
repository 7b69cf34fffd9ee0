package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class TerminalIT extends WithProcesses {
    private static final String CTRL_C = "\u0003";
    private static final String CTRL_S = "\u0013";
    private static final String PASTE_ON = "\u001b[?2004h";
    private static final String PASTE_OFF = "\u001b[?2004l";
    private static final String GREEN = "\u001b[32m";

    @BeforeEach
    void needsAWayToMakeATerminal() {
        Assumptions.assumeTrue(Files.isExecutable(Path.of("/usr/bin/script")));
    }

    @Test
    void completesColoursAndRemembers() {
        home.add(mod("economy"));
        Running first = lamella("run").onTerminal().start();

        enter(first, "reac\teco\t\r");
        enter(first, "list\r");
        enter(first, CTRL_C).end();

        assertThat(first.out()).contains(GREEN + "enabled");
        assertThat(home.trace("disable", "unload"))
                .containsExactly("economy:disable", "economy:disable", "economy:unload");

        Running second = lamella("run").env("NO_COLOR", "1").onTerminal().start();
        String previous = "\u0010";
        enter(second, previous + "\r");
        enter(second, "stop\r").end().succeeded();

        assertThat(second.out()).containsPattern("economy .*enabled").doesNotContainPattern("\u001b\\[[0-9;]+m");
    }

    @Test
    void completesAModsSubcommandsAndValues() {
        home.add(mod("a").members("enum Coin { GOLD } record Pay(String player, Coin coin, boolean quiet) {}")
                .onEnable("""
                        mod.commands().register("bank pay", "Pays", Pay.class, (sender, pay) -> "" + pay)
                                .suggest("player", sender -> List.of("Ada L", "Bob"));"""));
        Running running = lamella("run").onTerminal().start();

        enter(running, "ban\tp\ta\t\t--q\t\r");
        enter(running, "stop\r").end().succeeded();

        assertThat(running.out()).contains("Pay[player=Ada L, coin=GOLD, quiet=true]");
    }

    @Test
    void remembersNoSecret() {
        home.add(mod("a").members("record Settings(@Live String token, @Live String motd) {}")
                .onEnable("mod.config(new Settings(\"\", \"\"));"));
        Running running = lamella("run").onTerminal().start();

        enter(running, "config a token hunter2\r");
        enter(running, "config a motd hello\r");
        enter(running, "stop\r").end().succeeded();

        assertThat(home.file(".lamella/history"))
                .content()
                .contains("motd hello")
                .doesNotContain("hunter2");
    }

    @Test
    void ctrlCDuringACommandShutsDownInOrder() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 600}");
        home.add(mod("a").members("static final CountDownLatch EXITING = new CountDownLatch(1);")
                // Through reflection, the hook runs as the JVM begins to exit and not at the unload.
                .onLoad(
                        "Runtime.class.getMethod(\"addShutdownHook\", Thread.class).invoke(Runtime.getRuntime(), new Thread(EXITING::countDown));")
                .command("wait", "{ trace(\"waiting\"); EXITING.await(); return 1; }"));
        Running running = enter(lamella("run").onTerminal().start(), "wait\r");
        Running.eventually(() -> assertThat(home.wholeTrace()).contains("waiting"));

        assertThat(running.type(CTRL_C).end().status()).isEqualTo(130);
        assertThat(home.trace()).endsWith("a:disable", "a:unload");
    }

    @Test
    void aPausedTerminalKeepsNoModFromSaving() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 600}");
        home.add(mod("a").onDisable(
                        "for (int i = 0; i < 200; i++) mod.logger().info(\"x\".repeat(1_000)); trace(\"saved\");"));
        Running running = enter(lamella("run").onTerminal().start(), "list\r");
        awaitPrompt(running);

        running.type(CTRL_S);
        lamella("send", "stop").finish().succeeded();

        running.end().succeeded();
        assertThat(home.trace()).endsWith("saved", "a:unload");
    }

    /** Types at the next prompt. */
    private static Running enter(Running running, String keys) {
        awaitPrompt(running);
        int seen = running.out().length();
        running.type(keys);
        Running.eventually(() -> assertThat(running.out().substring(seen)).contains(PASTE_OFF));
        return running;
    }

    /** JLine turns bracketed paste on for each prompt, and off after it. */
    private static void awaitPrompt(Running running) {
        Running.eventually(() -> assertThat(running.out().lastIndexOf(PASTE_ON))
                .as(running.out())
                .isGreaterThan(running.out().lastIndexOf(PASTE_OFF)));
    }
}
