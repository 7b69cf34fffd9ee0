package dev.lamella.core.operator.console;

import dev.lamella.api.ModRuntime;
import dev.lamella.api.World;
import dev.lamella.core.facility.command.Action;
import dev.lamella.core.support.text.BadInput;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Implements the {@code world} command, which shows, enters or leaves a world. */
final class WorldCommand {
    private WorldCommand() {}

    static String run(ModRuntime runtime, BuiltInCommand.WorldArgs args) throws BadInput, Action.Misuse {
        if (Stream.of(args.name().isPresent(), args.remote().isPresent(), args.none())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new Action.Misuse("takes one of a name, --remote and --none.");
        }
        try {
            if (args.none()) {
                runtime.leaveWorld();
            } else if (args.remote().isPresent()) {
                runtime.enterWorld(remote(args.remote().get()));
            } else if (args.name().isPresent()) {
                runtime.enterWorld(new World.Local(args.name().get()));
            }
        } catch (IllegalArgumentException e) {
            throw new BadInput(String.valueOf(e.getMessage()));
        }
        return runtime.world().map(WorldCommand::describe).orElse("No world is entered.");
    }

    private static World remote(String address) throws Action.Misuse {
        Matcher parts = Pattern.compile("(.+):(\\d{1,5})").matcher(address);
        if (!parts.matches()) {
            throw new Action.Misuse("needs a host and a port after --remote.");
        }
        return new World.Remote(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    private static String describe(World world) {
        return world instanceof World.Remote remote
                ? "On the server " + remote.host() + ":" + remote.port() + "."
                : "In the world " + ((World.Local) world).name() + ".";
    }
}
