package dev.lamella.core.facility.command;

import dev.lamella.api.Sender;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Who gives a command.
 *
 * @param requester what the log calls it when it asks for an operation
 */
public record CommandCaller(Sender sender, String requester) {
    /** The console, a mod or the host, which may run every command. */
    public static CommandCaller trusted(String name, Locale locale, String requester) {
        return trusted(name, locale, requester, line -> {});
    }

    public static CommandCaller trusted(String name, Locale locale, String requester, Consumer<String> listener) {
        return new CommandCaller(new Trusted(name, locale, listener), requester);
    }

    private record Trusted(String name, Locale locale, Consumer<String> listener) implements Sender {
        @Override
        public void progress(String line) {
            listener.accept(Objects.requireNonNull(line, "line"));
        }

        @Override
        public boolean may(String permission) {
            return true;
        }
    }

    boolean isTrusted() {
        return sender instanceof Trusted;
    }
}
