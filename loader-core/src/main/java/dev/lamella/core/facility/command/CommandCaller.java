package dev.lamella.core.facility.command;

import dev.lamella.api.Sender;
import java.util.Locale;

/**
 * Who gives a command.
 *
 * @param requester what the log calls it when it asks for an operation
 */
public record CommandCaller(Sender sender, String requester) {
    /** The console, a mod or the host, which may run every command. */
    public static CommandCaller trusted(String name, Locale locale, String requester) {
        return new CommandCaller(new Trusted(name, locale), requester);
    }

    private record Trusted(String name, Locale locale) implements Sender {
        @Override
        public boolean may(String permission) {
            return true;
        }
    }

    boolean isTrusted() {
        return sender instanceof Trusted;
    }
}
