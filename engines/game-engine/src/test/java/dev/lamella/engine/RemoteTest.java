package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.Journal.Writer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** Remote methods between the two sides of a host. */
class RemoteTest extends Simulated {
    record Point(int x, List<String> tags) {}

    @Subsystem(side = Platform.SERVER)
    static class Server {
        final CompletableFuture<String> slow = new CompletableFuture<>();

        @Remote
        Point shift(Peer caller, Point point, int by) {
            return new Point(point.x() + by + caller.app().id(), point.tags());
        }

        @Remote("who")
        String name() {
            return "server";
        }

        @Remote
        CompletionStage<String> slow() {
            return slow;
        }

        @Remote
        void fail(boolean politely) {
            throw politely ? new ModRefusal("not your turn") : new IllegalStateException("private detail");
        }

        public void unmarked() {}
    }

    @Subsystem(side = Platform.CLIENT)
    static class Client extends Writer {
        Client(Engine engine) {
            super(engine);
        }

        @Remote("who")
        String name() {
            return "client";
        }

        @Remote
        void obey() {}

        @Console(name = "ask", help = "Asks the server")
        CompletableFuture<String> ask() {
            return engine.network().server().orElseThrow().call("slow", String.class);
        }
    }

    private <R> CompletableFuture<R> call(String method, Class<R> result, Object... arguments) {
        CompletableFuture<R> reply = engine.network().server().orElseThrow().call(method, result, arguments);
        game.step(0);
        return reply;
    }

    @Test
    void callsBothWays() {
        start(Platform.UNIVERSAL, Server.class, Client.class);
        CompletableFuture<String> client = engine.network().clients().get(0).call("who", String.class);
        assertThat(call("who", String.class)).isCompletedWithValue("server");
        assertThat(client).isCompletedWithValue("client");
        assertThat(call("shift", Point.class, new Point(1, List.of("a")), 10))
                .isCompletedWithValue(new Point(12, List.of("a")));
    }

    @Test
    void callsOnlyWhatIsMarkedAndOnTheOtherSide() {
        start(Platform.UNIVERSAL, Server.class, Client.class);
        for (String method : List.of("unmarked", "name", "getClass", "obey")) {
            assertThat(failure(call(method, Void.class))).contains(method, "no such remote method");
        }
    }

    @Test
    void tellsTheCallerOfRefusalsAndWrongArgumentsButNotOfInternals() {
        start(Platform.UNIVERSAL, Server.class);
        assertThat(failure(call("fail", Void.class, true))).contains("not your turn");
        assertThat(failure(call("fail", Void.class))).contains("takes 1 arguments, not 0");
        assertThat(failure(call("fail", Void.class, (Object) null))).contains("argument 1 is wrong");
        assertThat(failure(call("shift", Void.class, new Point(1, List.of()), 0.5)))
                .contains("argument 2 is wrong");
        assertThat(failure(call("who", Point.class))).contains("its result is wrong");
        assertThat(logs.complaints()).isEmpty();
        assertThat(failure(call("fail", Void.class, false)))
                .isEqualTo(
                        "The call of fail on host 1 failed: the method failed; the log of that process has the cause");
        assertThat(errors()).singleElement().asString().contains("Server.fail", "private detail");
    }

    @Test
    void answersLaterOrTimesOut() {
        start(Platform.UNIVERSAL, Server.class);
        CompletableFuture<String> early = call("slow", String.class);
        game.step(199);
        CompletableFuture<String> late = call("slow", String.class);
        assertThat(early).isNotDone();
        game.step(1);
        assertThat(failure(early)).contains("no answer in 10 s");
        main.find(Server.class).orElseThrow().slow.complete("at last");
        game.step(0);
        assertThat(late).isCompletedWithValue("at last");
        assertThat(errors()).singleElement().asString().contains("Server.slow", "timed out");
    }

    @Test
    void failsAPendingCallWhenEitherModGoes() {
        start(Platform.UNIVERSAL);
        Registration server = game.enable("server", Server.class);
        Registration client = game.enable("client", Client.class);
        CompletableFuture<String> asked = game.console("ask");
        CompletableFuture<String> called = call("slow", String.class);
        client.close();
        assertThat(failure(asked)).isEqualTo("Client.ask of client was stopped before it had finished");
        assertThat(called).isNotDone();
        server.close();
        assertThat(failure(called)).contains("its mod stopped");
        assertThat(logs.complaints()).isEmpty();
        assertThat(failure(call("who", String.class))).contains("no such remote method");
    }
}
