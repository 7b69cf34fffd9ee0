package dev.lamella.engine.mod;

import dev.lamella.api.Commands;
import dev.lamella.api.ModRefusal;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Network;
import dev.lamella.engine.Peer;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.net.Transport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The console's {@code engine} commands. */
final class EngineCommand {
    record Nothing() {}

    record Steps(Optional<Integer> ticks) {
        Steps {
            if (ticks.filter(count -> count < 0 || count > 999_999).isPresent()) {
                throw new IllegalArgumentException("TICKS must be from 0 to 999999.");
            }
        }
    }

    private final Game game;
    private final Clock clock;
    private final Transport transport;
    private final Handover handover;

    EngineCommand(Game game, Clock clock, Transport transport, Handover handover) {
        this.game = game;
        this.clock = clock;
        this.transport = transport;
        this.handover = handover;
    }

    void registerWith(Commands commands) {
        commands.register(
                "engine", "Shows the game's state", Nothing.class, (sender, none) -> handover.query(this::status));
        commands.register(
                "engine profile",
                "Shows what takes the ticks' time",
                Nothing.class,
                (sender, none) -> handover.query(game.profiler()::report));
        commands.register(
                "engine start",
                "Goes on with a start that has failed",
                Nothing.class,
                (sender, none) -> handover.call(
                        () -> game.course().resume() ? "Starting" : "The start is complete, or under way"));
        commands.register(
                "engine step",
                "Runs ticks of a manual loop",
                Steps.class,
                (sender, steps) -> step(steps.ticks().orElse(1)));
    }

    private String step(int ticks) throws Exception {
        if (!clock.byHand()) {
            throw new ModRefusal("The loop runs on its own. To step it, start with --set loop=manual.");
        }
        if (game.mailbox().onTickThread()) {
            throw new ModRefusal("The game's own code cannot step the loop.");
        }
        for (int i = 0; i < ticks; i++) {
            handover.call(() -> {
                game.step();
                return "";
            });
        }
        return "Tick " + clock.ticks();
    }

    private String status() {
        Engine engine = game.engine();
        Network network = engine.network();
        List<String> peers = Stream.of(
                        network.server().stream(), network.servers().stream(), network.clients().stream())
                .flatMap(some -> some)
                .map(Peer::toString)
                .distinct()
                .toList();
        String rate = clock.byHand() ? "by hand" : clock.ticksPerSecond() + " a second";
        return String.join(
                "\n",
                "app         " + network.self()
                        + transport
                                .listening()
                                .map(at -> ", listening at " + at)
                                .orElse(""),
                "ticks       " + clock.ticks() + " (" + rate + "), " + clock.skipped() + " skipped",
                "procedures  " + listed(engine.procedures().active()),
                "entities    " + engine.entities().all().size()
                        + (game.pendingMoves() == 0 ? "" : ", and " + game.pendingMoves() + " moving"),
                "peers       " + listed(peers));
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "none" : String.join(", ", names);
    }
}
