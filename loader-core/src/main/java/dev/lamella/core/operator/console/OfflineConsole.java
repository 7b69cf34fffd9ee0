package dev.lamella.core.operator.console;

import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.lifecycle.operation.InstallOperations;
import dev.lamella.core.lifecycle.operation.OperationLog;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.support.text.BadInput;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.event.Level;

/** Runs the commands that also work on a home in which nothing runs. */
public final class OfflineConsole {
    private OfflineConsole() {}

    /** Whether the command changes the home, which must then be locked. */
    public static boolean writes(List<String> words) {
        var writing = EnumSet.of(BuiltInCommand.INSTALL, BuiltInCommand.ROLLBACK, BuiltInCommand.REMOVE);
        return !words.isEmpty()
                && BuiltInCommand.named(words.get(0)).filter(writing::contains).isPresent();
    }

    public static Reply run(List<String> words, Supplier<StartPreview> previews, InstallOperations installs) {
        try {
            BuiltInCommand command =
                    words.isEmpty() ? null : BuiltInCommand.named(words.get(0)).orElse(null);
            if (command == null || (command != BuiltInCommand.GRAPH && !writes(words))) {
                throw new BadInput("Only graph, install, rollback and remove work on a home that is not running.");
            }
            var args = new Arguments(command, words.subList(1, words.size()));
            if (command == BuiltInCommand.GRAPH) {
                StartPreview preview = previews.get();
                return Reply.of(new Graph(preview.statuses(), preview.order()).draw(args));
            }
            // A failure is no warning here: nothing runs that it could concern.
            var log = new OperationLog("the console of a stopped home", Level.INFO, name -> null);
            return ResultText.reply(
                    command,
                    switch (command) {
                        case INSTALL -> installs.install(args.files(), args.has("--force"), log);
                        case ROLLBACK -> installs.rollback(args.words, args.has("--force"), log);
                        default -> installs.remove(args.words, args.has("--cascade"), log);
                    });
        } catch (BadInput e) {
            return CommandTable.badCommand("", e.getMessage());
        }
    }
}
