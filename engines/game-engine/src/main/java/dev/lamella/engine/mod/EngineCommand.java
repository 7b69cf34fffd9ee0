package dev.lamella.engine.mod;

import dev.lamella.api.CommandHandler;
import dev.lamella.api.ModRefusal;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Network;
import dev.lamella.engine.Peer;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.net.Transport;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The console's {@code engine} command. */
final class EngineCommand implements CommandHandler {
    static final String USAGE = "engine [profile | start | step [TICKS]]";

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

    @Override
    public String run(List<String> args) throws Exception {
        String line = String.join(" ", args).toLowerCase(Locale.ROOT);
        if (line.matches("step( \\d{1,6})?")) {
            return step(args.size() == 1 ? 1 : Integer.parseInt(args.get(1)));
        }
        return switch (line) {
            case "" -> handover.query(this::status);
            case "profile" -> handover.query(game.profiler()::report);
            case "start" ->
                handover.call(() -> game.course().resume() ? "Starting" : "The start is complete, or under way");
            default -> throw new ModRefusal("Usage: " + USAGE);
        };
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
        List<String> peers = Stream.concat(network.server().stream(), network.clients().stream())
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
                "entities    " + engine.entities().all().size(),
                "peers       " + listed(peers));
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "none" : String.join(", ", names);
    }
}
