package dev.lamella.runtime;

import static dev.lamella.runtime.Option.CASCADE;
import static dev.lamella.runtime.Option.DEV;
import static dev.lamella.runtime.Option.FORCE;
import static dev.lamella.runtime.Option.FORMAT;
import static dev.lamella.runtime.Option.HOME;
import static dev.lamella.runtime.Option.JSON;
import static dev.lamella.runtime.Option.PLATFORM;
import static dev.lamella.runtime.Option.SET;
import static dev.lamella.runtime.Option.TYPE;
import static dev.lamella.runtime.Option.WATCH;
import static dev.lamella.runtime.Option.WORLD;

import java.util.List;
import java.util.Locale;

/** What {@code lamella} can be asked to do, and with which options. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
enum Subcommand {
    RUN("Start the mods, and take commands until `stop`.", "", "", HOME, PLATFORM, WORLD, SET, WATCH, DEV, JSON),
    CHECK("Report what a start would find, without running any mod.", "", "", HOME, PLATFORM, JSON),
    SEND("Run a console command in the running process.", "COMMAND", "The command and its arguments.", HOME, JSON),
    GRAPH("Show which mod needs which.", "", "", HOME, PLATFORM, FORMAT),
    INSTALL("Add or update mods in a stopped home.", "FILE", "A jar, a zip or a folder.", HOME, PLATFORM, FORCE, JSON),
    ROLLBACK(
            "Go back to the version before the last install, in a stopped home.",
            "MOD",
            "A mod's name.",
            HOME,
            PLATFORM,
            FORCE,
            JSON),
    REMOVE(
            "Take mods out of a stopped home, and leave your files.",
            "MOD",
            "A mod's name.",
            HOME,
            PLATFORM,
            CASCADE,
            JSON),
    NEW("Write the project of a new mod into a new folder.", "NAME", "The name of the mod and the folder.", TYPE);

    final String help;
    final String operandLabel;
    final String operandHelp;
    final List<Option> options;

    Subcommand(String help, String operandLabel, String operandHelp, Option... options) {
        this.help = help;
        this.operandLabel = operandLabel;
        this.operandHelp = operandHelp;
        this.options = List.of(options);
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
