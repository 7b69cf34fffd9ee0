package dev.lamella.api;

/**
 * Describes a mod of which one or more unloaded copies are still in memory after a garbage collection.
 *
 * @param mod the mod that it belonged to
 * @param message what holds them, where that is certain without a heap dump
 */
public record Leak(String mod, String message) {}
