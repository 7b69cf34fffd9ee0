package dev.lamella.arena.rules;

/** Where a fighter stands, and the id that it has there. */
record Whereabouts(long fighter, String map, int x, int y) {}
