package dev.lamella.core.operator.console;

import dev.lamella.core.facility.command.CommandCaller;
import dev.lamella.core.facility.command.CommandIndex;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Implements the {@code help} command. */
final class HelpCommand {
    private HelpCommand() {}

    /** Lists the commands that begin with the words, and for a single one what its values must be. */
    static String text(CommandIndex index, CommandCaller caller, List<String> words) throws BadInput {
        List<CommandIndex.Listing> listings = new ArrayList<>(index.listings(caller, words));
        if (listings.isEmpty() && !words.isEmpty()) {
            throw index.unknown(caller, words);
        }
        listings.sort(Comparator.comparing(listing ->
                BuiltInCommand.named(listing.name()).map(Enum::ordinal).orElse(Integer.MAX_VALUE)));
        var table = new Table();
        for (CommandIndex.Listing listing : listings) {
            table.row(listing.usage(), listing.help() + (listing.mod().isEmpty() ? "" : " (" + listing.mod() + ")"));
        }
        if (listings.size() == 1 && !words.isEmpty()) {
            listings.get(0).parameters().stream()
                    .filter(parameter -> !parameter.expected().isEmpty())
                    .forEach(parameter -> table.row("  " + parameter.label(), parameter.expected()));
        }
        return table.text();
    }
}
