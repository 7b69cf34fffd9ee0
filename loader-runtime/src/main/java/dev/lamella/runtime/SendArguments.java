package dev.lamella.runtime;

import java.util.ArrayList;
import java.util.List;

/** Separates the options of {@code lamella send} from the command that it sends, which has options of its own. */
final class SendArguments {
    private static final String END_OF_OPTIONS = "--";

    private SendArguments() {}

    /**
     * Rewrites {@code send ...} as {@code send OPTIONS -- COMMAND}, so that picocli reads no word of the command. Once
     * the command has begun, only {@code --home} and {@code --json} are options, and after {@code --} nothing is. Any
     * other command line is returned as it is.
     */
    static String[] separate(String... args) {
        if (args.length == 0 || !args[0].equals(Subcommand.SEND.word())) {
            return args;
        }
        var own = new ArrayList<>(List.of(args[0]));
        var command = new ArrayList<String>();
        int next = 1;
        while (next < args.length) {
            String word = args[next++];
            if (word.equals(END_OF_OPTIONS)) {
                break;
            }
            boolean option = command.isEmpty() ? word.startsWith("-") : isOptionAnywhere(word);
            (option ? own : command).add(word);
            if (word.equals(Option.HOME.flag) && next < args.length) {
                own.add(args[next++]);
            }
        }
        own.add(END_OF_OPTIONS);
        own.addAll(command);
        own.addAll(List.of(args).subList(next, args.length));
        return own.toArray(String[]::new);
    }

    private static boolean isOptionAnywhere(String word) {
        return word.equals(Option.JSON.flag)
                || word.equals(Option.HOME.flag)
                || word.startsWith(Option.HOME.flag + "=");
    }
}
