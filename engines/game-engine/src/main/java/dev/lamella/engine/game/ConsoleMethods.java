package dev.lamella.engine.game;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Sender;
import dev.lamella.engine.Console;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.call.TickFuture;
import dev.lamella.engine.call.Waits;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.part.Hook;
import dev.lamella.engine.part.Roster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs {@link Console} methods on the tick thread, for a caller on any thread. */
public final class ConsoleMethods {
    private final Mailbox mailbox;
    private final Waits waits;
    private final Duration timeout;
    private final Roster.Index<Map<String, List<Hook<Role.ConsoleCommand>>>> methods;

    ConsoleMethods(Mailbox mailbox, Waits waits, Roster roster, Duration timeout) {
        this.mailbox = mailbox;
        this.waits = waits;
        this.timeout = timeout;
        this.methods =
                roster.index(Role.ConsoleCommand.class, hook -> hook.role().name());
    }

    /** Calls the method of that command with a record or a list of words, on the tick thread, and gives its output. */
    public CompletableFuture<String> run(String name, @Nullable Sender sender, Object arguments) {
        var output = new TickFuture<String>(mailbox);
        List<Hook<Role.ConsoleCommand>> found = methods.get().get(name);
        Class<?> wanted = found == null ? null : found.get(0).role().arguments().orElse(null);
        if (found == null) {
            output.completeExceptionally(new ModRefusal("The subsystem of \"" + name + "\" is not running."));
        } else if (wanted == null ? !arguments.equals(List.of()) : !wanted.isInstance(arguments)) {
            output.completeExceptionally(new ModRefusal("\"" + name + "\" takes "
                    + (wanted == null ? "no arguments." : "a " + wanted.getSimpleName() + ".")));
        } else {
            Hook<Role.ConsoleCommand> hook = found.get(0);
            List<@Nullable Object> values = new ArrayList<>();
            if (hook.role().takesSender()) {
                values.add(sender);
            }
            hook.role().arguments().ifPresent(type -> values.add(arguments));
            Calls.Work work = () -> hook.invoke(values.toArray());
            waits.call(hook.site(), work, timeout, (result, failure) -> {
                if (failure == null) {
                    output.complete(Objects.toString(result, ""));
                } else {
                    output.completeExceptionally(failure);
                }
            });
        }
        return output;
    }
}
