package dev.lamella.core.console;

import dev.lamella.api.Reply;
import dev.lamella.core.command.CommandTable;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.install.Installer;
import dev.lamella.core.lifecycle.OperationLog;
import dev.lamella.core.link.Preview;
import dev.lamella.core.link.Site;
import dev.lamella.core.text.BadInput;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;

/** Runs the commands that also work on a home in which nothing runs. */
public final class OfflineConsole {
    private OfflineConsole() {}

    /** Whether the command changes the home, which must then be locked. */
    public static boolean writes(List<String> words) {
        return !words.isEmpty()
                && BuiltIn.named(words.get(0))
                        .filter(EnumSet.of(BuiltIn.INSTALL, BuiltIn.ROLLBACK, BuiltIn.REMOVE)::contains)
                        .isPresent();
    }

    public static Reply run(Site site, List<String> words) {
        try {
            BuiltIn command =
                    words.isEmpty() ? null : BuiltIn.named(words.get(0)).orElse(null);
            if (command == null || (command != BuiltIn.GRAPH && !writes(words))) {
                throw new BadInput("Only graph, install, rollback and remove work on a home that is not running.");
            }
            var args = new Arguments(command, words.subList(1, words.size()));
            if (command == BuiltIn.GRAPH) {
                Preview preview = Preview.of(site);
                return Reply.of(new Graph(preview.statuses(), preview.order()).draw(args));
            }
            var installer = new Installer(site, null);
            List<Path> files = command == BuiltIn.INSTALL ? args.files() : List.of();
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
