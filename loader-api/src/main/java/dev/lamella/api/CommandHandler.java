package dev.lamella.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code of a command. */
@FunctionalInterface
public interface CommandHandler {
    /**
     * Runs the command.
     *
     * @param args the words after the command's name
     * @return the output, or {@code null} for none
     * @throws Exception to fail the command; a {@link ModRefusal} gives its reason and no stack trace
     */
    @Nullable
    String run(List<String> args) throws Exception;
}
