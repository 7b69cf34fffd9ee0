package dev.lamella.api;

/** Published once, on the callback thread, before a shutdown disables the first mod. */
public record ShutdownStarted() {}
