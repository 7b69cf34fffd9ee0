package dev.lamella.core.facility.command;

import dev.lamella.api.Reply;
import java.util.Collection;
import java.util.List;

/** A command's parameters and its handler. */
public interface Action {
    /** Wrong arguments. The table adds the command's name before the message, and its usage after it. */
    final class Misuse extends Exception {
        private static final long serialVersionUID = 1;

        public Misuse(String complaint) {
            super(complaint, null, false, false);
        }
    }

    Reply run(CommandCaller caller, List<Word> args) throws Exception;

    /** Those of the words that are secret. */
    default List<String> secretsIn(List<Word> args) {
        return List.of();
    }

    /** The arguments that it declares. */
    default List<Parameter> parameters() {
        return List.of();
    }

    /** Words that may follow these arguments. They need not begin as {@code begun} does. */
    default Collection<String> complete(CommandCaller caller, List<String> args, String begun) {
        return List.of();
    }

    /** Whether it may call mod code on the thread that runs it. */
    default boolean callsMods() {
        return true;
    }
}
