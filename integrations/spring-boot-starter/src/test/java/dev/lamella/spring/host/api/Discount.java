package dev.lamella.spring.host.api;

/** What the test application asks its mods for. */
public interface Discount {
    int percent();
}
