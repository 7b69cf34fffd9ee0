package dev.lamella.api;

/**
 * Gives a mod or a host access to all mods of the runtime. Code that needs only one of the four superinterfaces can
 * take that interface instead.
 */
public interface Mods extends ModLookup, ModOperations, ModDiagnostics, ModCalls {
    /**
     * Marks a {@link Thread} that operations themselves wait for, such as a framework's loop. If such a thread waits for an operation,
     * the wait fails at once, as it does in a callback.
     */
    interface NeverWaits {}
}
