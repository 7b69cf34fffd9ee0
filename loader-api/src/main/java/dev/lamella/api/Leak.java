package dev.lamella.api;

/**
 * Describes an unloaded mod whose class loader is still in memory after a garbage collection.
 *
 * @param mod the mod that it belonged to
 * @param message what holds it, where that can be known, and how to release it
 */
public record Leak(String mod, String message) {}
