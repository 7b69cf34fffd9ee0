package dev.lamella.api;

import java.util.Locale;

/**
 * Whoever gives a command: the console, a mod, or a player or a client that a mod or the host stands for. A handler gets
 * the very object that was given to {@link Commands#execute(Sender, String)}.
 */
public interface Sender {
    /** Its name, for replies and the log. The console's is {@code console}. */
    String name();

    /** Whether it has a permission, such as {@code bank.pay} or {@code lamella.reload}. */
    boolean may(String permission);

    /**
     * Tells it how far a long command has come, in one line. A console shows that at once, and then waits for the reply for another
     * {@linkplain ModRuntime#callbackTimeout() time-out}. By default this does nothing.
     */
    default void progress(String line) {}

    /**
     * The language to answer in, for {@link ModContext#lang(Locale)}. By default that is the locale of the calling mod's
     * runtime, and the JVM's where no mod is calling.
     */
    default Locale locale() {
        return CallingMod.find().map(mod -> mod.runtime().locale()).orElseGet(Locale::getDefault);
    }
}
