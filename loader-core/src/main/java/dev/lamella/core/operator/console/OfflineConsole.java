package dev.lamella.core.operator.console;

import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.lifecycle.OperationLog;
import dev.lamella.core.loading.link.Site;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.operator.install.Installer;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;

/** Runs the commands that also work on a home in which nothing runs. */
public final class OfflineConsole {
    private OfflineConsole() {}

    /** Whether the command changes the home, which must then be locked. */
    public static boolean writes(List<String> words) {
        return !words.isEmpty()
                && BuiltInCommand.named(words.get(0))
                        .filter(EnumSet.of(BuiltInCommand.INSTALL, BuiltInCommand.ROLLBACK, BuiltInCommand.REMOVE)::contains)
                        .isPresent();
    }

    public static Reply run(Site site, List<String> words) {
        try {
            BuiltInCommand command =
                    words.isEmpty() ? null : BuiltInCommand.named(words.get(0)).orElse(null);
            if (command == null || (command != BuiltInCommand.GRAPH && !writes(words))) {
                throw new BadInput("Only graph, install, rollback and remove work on a home that is not running.");
            }
            var args = new Arguments(command, words.subList(1, words.size()));
            if (command == BuiltInCommand.GRAPH) {
                StartPreview preview = StartPreview.of(site);
                return Reply.of(new Graph(preview.statuses(), preview.order()).draw(args));
            }
            var installer = new Installer(site, null);
            List<Path> files = command == BuiltInCommand.INSTALL ? args.files() : List.of();
            return Reply.of(OperationLog.runStopped(
                    args.request("the console of a stopped home"), () -> switch (command) {
                        case INSTALL -> installer.install(files);
                        case ROLLBACK -> installer.rollback(args.words);
                        default -> installer.remove(args.words, args.has("--cascade"));
                    }));
        } catch (BadInput e) {
            return CommandTable.badCommand("", e.getMessage());
        } catch (Rejection e) {
            return Reply.failed(e.problems());
        }
    }
}
