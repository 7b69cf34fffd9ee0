package dev.lamella.api;

/**
 * The event that announces a shutdown. It is published once, on the callback thread, before the shutdown disables the
 * first mod.
 */
public record ShutdownStarted() {}
