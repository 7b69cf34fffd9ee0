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
     * The language to answer in, for {@link ModContext#lang(Locale)}. By default that is the locale of the calling mod's
     * runtime, and the JVM's where no mod is calling.
     */
    default Locale locale() {
        return CallingMod.find().map(mod -> mod.runtime().locale()).orElseGet(Locale::getDefault);
    }
}
