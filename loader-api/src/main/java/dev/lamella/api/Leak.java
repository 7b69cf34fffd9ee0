package dev.lamella.api;

/**
 * Unloaded code that is still in memory after a collection.
 *
 * @param mod the mod that it belonged to
 * @param message what holds it, where that can be known, and the way out
 */
public record Leak(String mod, String message) {}
