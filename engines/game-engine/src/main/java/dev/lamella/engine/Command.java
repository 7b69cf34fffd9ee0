package dev.lamella.engine;

/**
 * A request for {@link Manager#send}, which exactly one {@link Handle} method answers.
 *
 * @param <R> the result; {@link Void} for none
 */
public interface Command<R> {}
