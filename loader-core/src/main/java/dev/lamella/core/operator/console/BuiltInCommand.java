package dev.lamella.core.operator.console;

import dev.lamella.api.NamedArgument;
import dev.lamella.api.RestOfLine;
import dev.lamella.api.Secret;
import dev.lamella.core.facility.command.Syntax;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The runtime's own commands, in the order of {@code help}, and the records that are their arguments. */
enum BuiltInCommand {
    LIST("Lists every mod, with its state"),
    SHOW("Tells all about a mod, and why it is idle or failed"),
    GRAPH("Draws who depends on whom"),
    LOAD("Loads and enables mods, with the mods that they need"),
    ENABLE("Enables mods; --cascade enables their dependencies too"),
    DISABLE("Disables mods; --cascade takes their users along, --keep lasts across restarts"),
    UNLOAD("Unloads mods; --cascade takes their users along"),
    REACTIVATE("Disables a mod and enables it again"),
    RELOAD("Replaces mods from disk, and goes back to the old code if the new fails"),
    INSTALL(
            "Adds or updates mods, each from a jar, a zip, a folder or mvn:GROUP:ARTIFACT[:VERSION]; --wait gives the verdict of the probation"),
    ROLLBACK("Goes back to the version before the last install"),
    REMOVE("Takes mods off the disk, and leaves your files"),
    OUTDATED("Lists the newer releases of the mods that came from a repository"),
    VERIFY("Fails if a file that a package brought is missing or changed"),
    LOCK("Writes a lock file with each mod's version, source and digest"),
    APPLY("Makes the home match a lock file; --prune removes the mods that it does not list"),
    CONFIG("Shows a mod's settings, or changes a live one; --save changes its file"),
    WORLD("Shows the world, enters one or a remote server, or leaves it"),
    HEALTH("Asks each mod for its health, and fails if a required one is not enabled and healthy"),
    TOP("Watches for two seconds, or as many as you say, and lists what each mod costs"),
    LEAKS("Lists unloaded code that is still in memory; --trace pauses the JVM to find what holds it"),
    HELP("Lists the commands"),
    STOP("Shuts down");

    record NoArgs() {}

    record Show(String mod) {}

    record GraphArgs(@NamedArgument Optional<Graph.Format> format) {}

    record Load(String mod, List<String> more, boolean force) {}

    record Cascading(String mod, List<String> more, boolean cascade) {}

    record Reactivate(String mod, boolean cascade) {}

    record Disable(String mod, List<String> more, boolean cascade, boolean keep) {}

    record Reload(String mod, List<String> more, boolean force) {}

    record Install(String source, List<String> more, boolean force, boolean wait_, boolean dryRun) {}

    record Rollback(String mod, List<String> more, boolean force, boolean dryRun) {}

    record Remove(String mod, List<String> more, boolean cascade, boolean dryRun) {}

    record Lock(Path file) {}

    record Apply(Path file, boolean prune, boolean force, boolean wait_, boolean dryRun) {}

    record ConfigArgs(
            String mod,
            Optional<String> key,
            @Secret @RestOfLine Optional<String> value,
            boolean unset,
            boolean save) implements Syntax.OptionsMayFollow {}

    record WorldArgs(
            Optional<String> name,
            @NamedArgument("HOST:PORT") Optional<String> remote,
            boolean none) {}

    record Top(Optional<Integer> seconds) {}

    record Leaks(boolean trace) {}

    record Help(List<String> command) {}

    final String help;

    BuiltInCommand(String help) {
        this.help = help;
    }

    static <T> List<T> all(T first, List<T> more) {
        return Stream.concat(Stream.of(first), more.stream()).toList();
    }

    static Optional<BuiltInCommand> named(String word) {
        return Arrays.stream(values())
                .filter(command -> command.word().equals(Text.fold(word)))
                .findFirst();
    }

    String word() {
        return Text.fold(name());
    }
}
