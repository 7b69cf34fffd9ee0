package dev.lamella.core.operator.console;

import dev.lamella.core.support.text.Text;
import java.util.Arrays;
import java.util.Optional;

/** The runtime's own commands, in the order of {@code help}. Each one's usage is also its grammar. */
enum BuiltInCommand {
    LIST("", "Lists every mod, with its state"),
    SHOW("MOD", "Tells all about a mod, and why it is idle or failed"),
    GRAPH("[--format tree|dot]", "Draws who depends on whom"),
    LOAD("MOD [--cascade] [--force]", "Loads and enables a mod, with the mods that it needs"),
    ENABLE("MOD [--cascade]", "Enables a mod; --cascade enables its dependencies too"),
    DISABLE(
            "MOD [--cascade] [--keep]",
            "Disables a mod; --cascade takes its users along, --keep lasts across restarts"),
    UNLOAD("MOD [--cascade]", "Unloads a mod; --cascade takes its users along"),
    REACTIVATE("MOD [--cascade]", "Disables a mod and enables it again"),
    RELOAD("MOD... [--cascade] [--force]", "Replaces mods from disk, and goes back to the old code if the new fails"),
    INSTALL("FILE... [--force]", "Adds or updates mods, each from a jar, a zip or a folder"),
    ROLLBACK("MOD... [--force]", "Goes back to the version before the last install"),
    REMOVE("MOD... [--cascade]", "Takes mods off the disk, and leaves your files"),
    CONFIG("MOD [KEY] [VALUE...]", "Shows a mod's settings, or changes a live one"),
    WORLD("[NAME] [--remote HOST:PORT] [--none]", "Shows the world, enters one or a remote server, or leaves it"),
    LEAKS("[--trace]", "Lists unloaded code that is still in memory; --trace pauses the JVM to find what holds it"),
    HELP("[COMMAND]", "Lists the commands"),
    STOP("", "Shuts down");

    final String parameters;
    final String help;

    BuiltInCommand(String parameters, String help) {
        this.parameters = parameters;
        this.help = help;
    }

    static Optional<BuiltInCommand> named(String word) {
        return Arrays.stream(values())
                .filter(command -> command.word().equals(Text.fold(word)))
                .findFirst();
    }

    String word() {
        return Text.fold(name());
    }

    String usage() {
        return (word() + " " + parameters).strip();
    }
}
