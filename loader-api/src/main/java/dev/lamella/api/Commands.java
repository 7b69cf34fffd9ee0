package dev.lamella.api;

/** Registers and runs console commands. Command names are case-insensitive. */
public interface Commands {
    /**
     * Adds a command, which works while this mod is enabled. Its handler may run on any thread.
     *
     * @param name one word
     * @param help one line, which {@code help} shows
     * @throws IllegalArgumentException if the name is not one word, or is taken; the message names its owner
     */
    Registration register(String name, String help, CommandHandler handler);

    /**
     * Runs any console command on the calling thread. Quotes keep spaces. A failure is in the reply, never thrown; in a
     * callback, a command that has to wait for an operation fails.
     */
    Reply execute(String line);
}
