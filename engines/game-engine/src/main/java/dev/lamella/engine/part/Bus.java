package dev.lamella.engine.part;

import dev.lamella.api.Cancellable;
import dev.lamella.engine.Command;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.declare.ManagerKey;
import dev.lamella.engine.declare.Role;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The events and commands of all managers, each apart from the others'. */
public final class Bus {
    private final Calls calls;
    private final Roster.Index<Map<ManagerKey, List<Hook<Role.Listener>>>> listeners;
    private final Roster.Index<List<Hook<Role.Listener>>> allListeners;
    private final Roster.Index<Map<Address, List<Hook<Role.Handler>>>> handlers;

    private record Address(ManagerKey manager, Class<?> command) {}

    public Bus(Roster roster, Calls calls) {
        this.calls = calls;
        listeners = roster.index(
                Role.Listener.class, hook -> hook.part().blueprint().manager());
        allListeners = roster.index(() -> roster.hooks(Role.Listener.class));
        handlers = roster.index(
                Role.Handler.class,
                hook -> new Address(
                        hook.part().blueprint().manager(), hook.role().command()));
    }

    public void publish(ManagerKey manager, Object event) {
        deliver(listeners.get().getOrDefault(manager, List.of()), event);
    }

    /** Tells every manager. */
    public void broadcast(EngineEvent event) {
        deliver(allListeners.get(), event);
    }

    public void tell(Part part, EngineEvent event) {
        deliver(part.hooks(Role.Listener.class), event);
    }

    public @Nullable Object send(ManagerKey manager, Command<?> command) {
        List<Hook<Role.Handler>> found = handlers.get().get(new Address(manager, command.getClass()));
        if (found == null) {
            throw new NoSuchElementException("The manager " + manager + " has no @Handle method for "
                    + command.getClass().getName());
        }
        Hook<Role.Handler> hook = found.get(0);
        try {
            return calls.call(hook.site(), () -> hook.invoke(command));
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new EngineException(hook.site() + " threw " + e, e);
        }
    }

    private void deliver(List<Hook<Role.Listener>> hooks, Object event) {
        for (Hook<Role.Listener> hook : hooks) {
            if (event instanceof Cancellable cancellable && cancellable.isCancelled()) {
                return;
            }
            if (hook.role().event().isInstance(event)) {
                calls.run(hook.site(), () -> hook.invoke(event));
            }
        }
    }
}
