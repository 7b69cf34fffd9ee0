package dev.lamella.api;

/**
 * The event that marks the end of start-up. It is published once, on the callback thread, when each mod that could
 * start has had its {@code onReady}.
 */
public record StartupComplete() {}
