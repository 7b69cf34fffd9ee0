package dev.lamella.arena;

import dev.lamella.engine.Command;

/** Ends the match. A running match has one scheduled, so it belongs with the state, where any rules can read it. */
public record EndMatch() implements Command<Void> {}
