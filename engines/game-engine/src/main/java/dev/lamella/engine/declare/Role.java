package dev.lamella.engine.declare;

import dev.lamella.engine.Step;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What an annotation makes of a method. */
public sealed interface Role {
    /** Runs at a step of the loop. */
    record LoopStep(Step step) implements Role {}

    /** Runs at a step of each component of a class; {@code arguments} are the boxed types that an awake takes. */
    record ComponentStep(Step step, Class<?> component, boolean takesEntity, List<Class<?>> arguments)
            implements Role {}

    /** Runs on a timer. One of the two periods is 0. */
    record Interval(long ticks, long millis) implements Role {}

    /** Hears events. */
    record Listener(Class<?> event) implements Role {}

    /** Answers a command. */
    record Handler(Class<?> command) implements Role {}

    /** Runs as a procedure is entered or left. */
    record ProcedureStep(String procedure, boolean leaving, int order, Duration timeout) implements Role {}

    /**
     * Can be called by a peer. A method for an entity takes that, and perhaps its {@code component}, before the {@code arguments}.
     *
     * @param name its name on the wire, which tells the three kinds apart
     */
    record RemoteMethod(
            String name, boolean takesPeer, boolean takesEntity, Optional<Class<?>> component, List<Type> arguments)
            implements Role {
        /** Begins the name of a {@link dev.lamella.engine.ServerCall} method. No client's name has a slash. */
        public static final String FOR_SERVERS = "server/";

        public static final String FOR_ENTITIES = FOR_SERVERS + "entity/";
    }

    /** Is a command. {@code arguments} is the record that it takes, or {@code List} for the words, or empty. */
    record ConsoleCommand(String name, String help, boolean takesSender, Optional<Class<?>> arguments)
            implements Role {}
}
