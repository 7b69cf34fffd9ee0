package dev.lamella.api;

import java.util.List;

/**
 * Registers and runs commands. A name is one or more words, such as {@code bank pay}, in any letter case.
 *
 * <p>Each command can also be typed with its mod's name in front: {@code economy:bank pay}. Where the names of two
 * mods' commands are the same, or one begins with the other, the earlier has the short name. A built-in command
 * always keeps its short name, and a reload never changes which command has one.
 */
public interface Commands {
    /**
     * Adds a command that takes its words as they are. It works while this mod is enabled, and its handler may run on any thread.
     *
     * @param help one line, which {@code help} shows
     * @throws IllegalArgumentException if the name cannot be typed without quotes, or this mod has it already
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

    /** As the form that takes a class, for a manager whose mods have no Java records. */
    CommandRegistration register(
            String name, String help, DataType<DataRecord> arguments, TypedCommandHandler<? super DataRecord> handler);

    /**
     * Runs any command on the calling thread, for a sender that has this mod's name and every permission. Quotes keep spaces. A
     * failure is in the reply, never thrown; in a callback, a command that has to wait for an operation fails.
     */
    Reply execute(String line);

    /**
     * As {@link #execute(String)}, if the sender has the permission {@code <mod>.<command>}, with dots between the command's words.
     * A built-in command needs {@code lamella.<command>}.
     */
    Reply execute(Sender sender, String line);

    /** What the last word of a line may become, with any quotes that it needs, among the commands that the sender may run. */
    List<String> complete(Sender sender, String line);
}
