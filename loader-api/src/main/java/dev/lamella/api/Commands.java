package dev.lamella.api;

import java.util.List;

/**
 * Registers and runs commands. A name is one or more words, such as {@code bank pay}, in any letter case.
 *
 * <p>Each command can also be typed with its mod's name in front: {@code economy:bank pay}. If two mods' commands have
 * the same name, or one name begins with the other, the earlier command gets the short name (the name without the
 * prefix). A built-in command always keeps its short name, and a reload never changes which command has a short name.
 */
public interface Commands {
    /**
     * Adds a command that receives its arguments as unparsed words. The command works while this mod is enabled, and
     * its handler may run on any thread.
     *
     * @param help one line, which {@code help} shows
     * @throws IllegalArgumentException if the name cannot be typed without quotes, or this mod already has a command of
     *     that name
     */
    Registration register(String name, String help, CommandHandler handler);

    /**
     * Adds a command whose arguments are a record's components, in their order. An {@code Optional} may be left out, a last
     * {@code List} takes the remaining words, and a {@code boolean} is a flag such as {@code --dry-run}. Values convert as
     * settings do, and the record's constructor may throw to refuse them.
     *
     * @throws IllegalArgumentException as for the other form, or if a component cannot be an argument
     * @see NamedArgument
     * @see RestOfLine
     * @see Secret
     */
    <A extends Record> CommandRegistration register(
            String name, String help, Class<A> arguments, TypedCommandHandler<? super A> handler);

    /** Works like the overload that takes a class. It is meant for a manager whose mods have no Java records. */
    CommandRegistration register(
            String name, String help, DataType<DataRecord> arguments, TypedCommandHandler<? super DataRecord> handler);

    /**
     * Runs any command on the calling thread, for a sender that has this mod's name and every permission. Quotes
     * preserve the spaces in an argument. A failure is reported in the reply and never thrown. When this method is
     * called from a callback, a command that has to wait for an operation fails.
     */
    Reply execute(String line);

    /**
     * Runs a command like {@link #execute(String)}, provided that the sender has the permission
     * {@code <mod>.<command>}, with dots between the command's words. A built-in command needs
     * {@code lamella.<command>}.
     */
    Reply execute(Sender sender, String line);

    /**
     * Returns the completions for the last word of a line, quoted where necessary. Only the commands that the sender
     * may run are considered.
     */
    List<String> complete(Sender sender, String line);
}
