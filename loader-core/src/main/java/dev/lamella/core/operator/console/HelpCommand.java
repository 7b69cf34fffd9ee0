package dev.lamella.core.operator.console;

import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.support.text.BadInput;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Implements the {@code help} command. */
final class HelpCommand {
    private HelpCommand() {}

    static String text(List<CommandTable.Listing> commands, Arguments args) throws BadInput {
        Predicate<String> asked = name -> args.words.isEmpty() || name.equalsIgnoreCase(args.first());
        var table = new Table();
        Arrays.stream(BuiltInCommand.values())
                .filter(command -> asked.test(command.word()))
                .forEach(command -> table.row(command.usage(), command.help));
        commands.stream()
                .filter(command -> asked.test(command.name())
                        && BuiltInCommand.named(command.name()).isEmpty())
                .forEach(command -> table.row(
                        command.name(),
                        command.help() + (command.owner().isEmpty() ? "" : " (" + command.owner() + ")")));
        if (table.text().isEmpty()) {
            throw CommandTable.unknown(args.first(), commands);
        }
        return table.text();
    }
}
