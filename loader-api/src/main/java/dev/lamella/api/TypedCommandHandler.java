package dev.lamella.api;

import org.jspecify.annotations.Nullable;

/**
 * Implements a command whose arguments are a record.
 *
 * @param <A> that record
 */
@FunctionalInterface
public interface TypedCommandHandler<A extends Record> {
    /**
     * Runs the command, for a sender that has its permission.
     *
     * @return the output, or {@code null} for none
     * @throws Exception to fail the command; a {@link ModRefusal} is reported with its reason and without a stack trace
     */
    @Nullable
    String run(Sender sender, A arguments) throws Exception;
}
