package dev.lamella.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Implements a console command that a mod registers with {@link Commands#register}. */
@FunctionalInterface
public interface CommandHandler {
    /**
     * Runs the command.
     *
     * @param args the words after the command's name
     * @return the output, or {@code null} for none
     * @throws Exception to fail the command; a {@link ModRefusal} is reported with its reason and without a stack trace
     */
    @Nullable
    String run(List<String> args) throws Exception;
}
