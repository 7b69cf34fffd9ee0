package dev.lamella.core.operator.console;

import dev.lamella.api.ModRuntime;
import dev.lamella.api.World;
import dev.lamella.core.support.text.BadInput;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Implements the {@code world} command, which shows, enters or leaves a world. */
final class WorldCommand {
    private WorldCommand() {}

    static String run(ModRuntime runtime, Arguments args) throws BadInput {
        if (args.words.size() + (args.has("--remote") ? 1 : 0) + (args.has("--none") ? 1 : 0) > 1) {
            throw Arguments.misuse(BuiltInCommand.WORLD, "takes one of a name, --remote and --none.");
        }
        try {
            if (args.has("--none")) {
                runtime.leaveWorld();
            } else if (args.has("--remote")) {
                runtime.enterWorld(remote(args.value("--remote", "")));
            } else if (!args.words.isEmpty()) {
                runtime.enterWorld(new World.Local(args.first()));
            }
        } catch (IllegalArgumentException e) {
            throw new BadInput(String.valueOf(e.getMessage()));
        }
        return runtime.world().map(WorldCommand::describe).orElse("No world is entered.");
    }

    private static World remote(String address) throws BadInput {
        Matcher parts = Pattern.compile("(.+):(\\d{1,5})").matcher(address);
        if (!parts.matches()) {
            throw Arguments.misuse(BuiltInCommand.WORLD, "needs a host and a port after --remote.");
        }
        return new World.Remote(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    private static String describe(World world) {
        return world instanceof World.Remote remote
                ? "On the server " + remote.host() + ":" + remote.port() + "."
                : "In the world " + ((World.Local) world).name() + ".";
    }
}
