package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShutdownIT extends WithProcesses {
    private static final String HANG = "while (true) { java.util.concurrent.locks.LockSupport.parkNanos(1_000_000); }";

    @Test
    void outlivesItsInputAndStopsInOrderOnASignal() {
        home.add(
                mod("a"),
                mod("b").needs("a").onUnload("mod.logger().info(\"goodbye\"); System.out.print(\"unended\");"));
        Running running = run().ready().closeInput();
        lamella("send", "list").finish().succeeded();

        running.process.toHandle().destroy();

        assertThat(running.end().status()).isEqualTo(143);
        assertThat(home.trace("disable", "unload")).containsExactly("b:disable", "a:disable", "b:unload", "a:unload");
        assertThat(home.file("logs/lamella.log")).content().contains("[b] goodbye", "[b] unended");
    }

    @Test
    void aModStopsTheProcessDespiteItsOwnThreads() {
        home.add(mod("a").onEnable(
                        "var thread = new Thread(() -> { " + HANG + " }); thread.setDaemon(false); thread.start();")
                .onReady("mod.runtime().stop();"));

        run().start().end().succeeded();

        assertThat(home.trace()).endsWith("a:disable", "a:unload");
    }

    @Test
    void systemExitInACallbackStopsTheOthersAndKeepsItsStatus() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 3}");
        home.add(mod("a"), mod("quitter").onEnable("System.exit(7);"));

        Running.Ended ended = run().start().end();

        assertThat(ended.status()).as(ended.err()).isEqualTo(7);
        assertThat(home.trace()).contains("a:disable", "a:unload");
    }

    @Test
    void aHookThatHangsIsNamedAndLeftBehind() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 3}");
        home.add(mod("clingy")
                .onLoad("Runtime.getRuntime().addShutdownHook(new Thread(() -> { " + HANG + " }, \"saver\"));"));

        Running.Ended ended = run().ready().stop();

        assertThat(ended.err()).contains("clingy did not finish its shutdown hook \"saver\"");
        assertThat(home.trace()).endsWith("clingy:disable", "clingy:unload");
    }

    @ParameterizedTest
    @CsvSource({"stop, 0", "exit 0, 0", "exit 3, 3", "exit -2, 254", "TERM, 143"})
    void stuckHooksOfEveryKindLeaveTheExitStatusAlone(String cause, int status) {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 3}");
        home.add(mod("clingy")
                .command("exit", "{ System.exit(Integer.parseInt(args.get(0))); return 1; }")
                .onLoad("""
                        var pipe = java.nio.channels.Pipe.open();
                        List.of(
                                new Thread(() -> { %s }),
                                new Thread() { public synchronized void run() { %1$s } },
                                new Thread(() -> System.exit(9)),
                                new Thread(() -> {
                                    try {
                                        pipe.source().read(java.nio.ByteBuffer.allocate(1));
                                    } catch (java.io.IOException e) {
                                        trace(e);
                                    }
                                })).forEach(Runtime.getRuntime()::addShutdownHook);
                        // As a script would, which the runtime does not see.
                        Runtime.class.getMethod("addShutdownHook", Thread.class).invoke(Runtime.getRuntime(), new Thread(() -> { %1$s }));
                        """.formatted(HANG)));
        Running running = run().ready();

        if (cause.matches("[A-Z]+")) {
            program("sh", "-c", "kill -" + cause + " " + running.process.pid())
                    .finish()
                    .succeeded();
        } else {
            running.type(cause + "\n");
        }

        Running.Ended ended = running.end();
        assertThat(ended.status()).as(ended.err()).isEqualTo(status);
        assertThat(ended.err()).contains("The shutdown hook").doesNotContain("WARNING");
    }

    @Test
    void aSecondRunIsRefusedAndDisturbsNothing() {
        home.add(mod("a"));
        Running first = run().ready();

        Running.Ended second = run().finish();

        assertThat(second.status()).isEqualTo(2);
        assertThat(second.err()).contains(String.valueOf(first.process.pid()));
        lamella("check").finish().succeeded();
        lamella("send", "list").finish().succeeded();
        assertThat(home.trace("load")).hasSize(1);
    }
}
