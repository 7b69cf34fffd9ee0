package dev.lamella.engine;

import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Counts the calls a second from one server's process to an entity in another's, over TLS on loopback. Run it from the project's root. */
final class CallBenchmark {
    private static final String RULES = """
        import dev.lamella.engine.*;
        @Subsystem class Rules {
            @Component static final class Counter { long count; }
            final Engine engine;
            Rules(Engine engine) { this.engine = engine; }
            @ServerCall long make() { return engine.entities().create().add(new Counter()).id(); }
            @ServerCall long add(Entity entity, Counter counter, int amount) { return counter.count += amount; }
            @Console(name = "measure", help = "Keeps 256 calls under way for two seconds")
            CompletableFuture<String> measure() {
                return engine.network().call(2, "make", Long.class).thenCompose(id -> {
                    long end = System.nanoTime() + 2_000_000_000L;
                    var done = new CompletableFuture<String>();
                    for (int i = 0; i < 256; i++) next(id, end, done);
                    return done;
                });
            }
            void next(long id, long end, CompletableFuture<String> done) {
                engine.network().callEntity(id, "add", Long.class, 1).whenComplete((count, failure) -> {
                    if (failure != null) done.completeExceptionally(failure);
                    else if (System.nanoTime() < end) next(id, end, done);
                    else done.complete(count / 2 + " calls a second");
                });
            }
        }""";

    private CallBenchmark() {}

    public static void main(String[] args) throws Exception {
        Path work = Files.createTempDirectory("calls");
        List<Process> servers = new ArrayList<>();
        try {
            for (int app = 1; app <= 2; app++) {
                var home = new TestHome(work.resolve("app" + app))
                        .addBuilt(Path.of("engines/game-engine/target/mods/game-engine"), "dev.lamella.engine");
                home.add(mod("rules").needs("game-engine").type("Rules", RULES));
                home.write("mods/game-engine/config/config.json", """
                    {"serverSecret": "%s", "apps": [{"id": 1, "type": "gate", "address": "7791"}, {"id": 2, "type": "map", "address": "7792"}]}""".formatted(work));
                servers.add(new ProcessBuilder(
                                "loader-runtime/target/lamella/bin/lamella",
                                "run",
                                "--json",
                                "--home",
                                home.dir().toString(),
                                "--set",
                                "app=" + app)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start());
            }
            for (int tries = 0; tries < 600 && !ask(servers.get(0), "engine").contains("map 2"); tries++) {
                Thread.sleep(100);
            }
            for (int round = 0; round < 8; round++) {
                System.out.println(ask(servers.get(0), "measure"));
            }
        } finally {
            for (Process server : servers) {
                server.destroyForcibly().waitFor();
            }
            TestFiles.delete(work);
        }
    }

    private static String ask(Process server, String command) throws IOException {
        server.outputWriter(UTF_8).append(command).append('\n').flush();
        return server.inputReader(UTF_8).readLine();
    }
}
