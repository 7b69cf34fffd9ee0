package dev.lamella.runtime;

import static dev.lamella.runtime.Option.CASCADE;
import static dev.lamella.runtime.Option.DEV;
import static dev.lamella.runtime.Option.DRY_RUN;
import static dev.lamella.runtime.Option.FORCE;
import static dev.lamella.runtime.Option.FORMAT;
import static dev.lamella.runtime.Option.HOME;
import static dev.lamella.runtime.Option.JSON;
import static dev.lamella.runtime.Option.LOCK_FILE;
import static dev.lamella.runtime.Option.PLATFORM;
import static dev.lamella.runtime.Option.PRUNE;
import static dev.lamella.runtime.Option.SET;
import static dev.lamella.runtime.Option.TYPE;
import static dev.lamella.runtime.Option.WATCH;
import static dev.lamella.runtime.Option.WORLD;

import java.util.List;
import java.util.Locale;

/** What {@code lamella} can be asked to do, and with which options. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
enum Subcommand {
    RUN(
            "Start the mods, and take commands until `stop`.",
            "",
            "",
            HOME,
            PLATFORM,
            WORLD,
            SET,
            WATCH,
            LOCK_FILE,
            PRUNE,
            DEV,
            JSON),
    CHECK("Report what a start would find, without running any mod.", "", "", HOME, PLATFORM, JSON),
    SEND("Run a console command in the running process.", "COMMAND", "The command and its arguments.", HOME, JSON),
    LIST("List the mods of a stopped home.", "", "", HOME, PLATFORM, JSON),
    GRAPH("Show which mod needs which.", "", "", HOME, PLATFORM, FORMAT),
    INSTALL(
            "Add or update mods in a stopped home.",
            "SOURCE",
            "A jar, a zip, a folder or mvn:GROUP:ARTIFACT[:VERSION].",
            HOME,
            PLATFORM,
            FORCE,
            DRY_RUN,
            JSON),
    ROLLBACK(
            "Go back to the version before the last install, in a stopped home.",
            "MOD",
            "A mod's name.",
            HOME,
            PLATFORM,
            FORCE,
            DRY_RUN,
            JSON),
    REMOVE(
            "Take mods out of a stopped home, and leave your files.",
            "MOD",
            "A mod's name.",
            HOME,
            PLATFORM,
            CASCADE,
            DRY_RUN,
            JSON),
    OUTDATED("List the newer releases of the mods that came from a repository.", "", "", HOME, JSON),
    VERIFY("Fail if a file that a package brought is missing or changed.", "", "", HOME, JSON),
    LOCK("Write a lock file with each mod's version, source and digest.", "FILE", "The lock file.", HOME, JSON),
    APPLY(
            "Make a stopped home match a lock file.",
            "FILE",
            "The lock file.",
            HOME,
            PLATFORM,
            PRUNE,
            FORCE,
            DRY_RUN,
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

    boolean takesSeveralOperands() {
        return this != NEW && this != LOCK && this != APPLY;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
