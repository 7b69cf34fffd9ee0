package dev.lamella.api;

/** Published once, on the callback thread, when each mod that could start has had its {@code onReady}. */
public record StartupComplete() {}
