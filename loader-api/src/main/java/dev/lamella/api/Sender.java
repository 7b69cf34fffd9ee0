package dev.lamella.api;

import java.util.Locale;

/**
 * Whoever issues a command: the console, a mod, or a player or a client that a mod or the host stands for. A handler
 * receives the same object that was passed to {@link Commands#execute(Sender, String)}.
 */
public interface Sender {
    /** Its name, for replies and the log. The console's is {@code console}. */
    String name();

    /** Whether it has a permission, such as {@code bank.pay} or {@code lamella.reload}. */
    boolean may(String permission);

    /**
     * Reports the progress of a long command to the sender, in one line. A console shows the line at once, and then
     * waits up to another {@linkplain ModRuntime#callbackTimeout() time-out} for the reply. By default this does
     * nothing.
     */
    default void progress(String line) {}

    /**
     * The language to answer in, for {@link ModContext#lang(Locale)}. By default that is the locale of the calling
     * mod's runtime, or the JVM's locale if no mod is calling.
     */
    default Locale locale() {
        return CallingMod.find().map(mod -> mod.runtime().locale()).orElseGet(Locale::getDefault);
    }
}
