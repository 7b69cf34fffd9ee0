package dev.lamella.engine.game;

import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.Command;
import dev.lamella.engine.Manager;
import dev.lamella.engine.call.Lifetime;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.declare.Blueprint;
import dev.lamella.engine.declare.Duty;
import dev.lamella.engine.declare.ManagerKey;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.declare.WrongDeclaration;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.part.Claims;
import dev.lamella.engine.part.Part;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A manager as one owner has it. The manager itself is only a key, under which the roster and the timers keep things. */
final class ManagerView implements Manager {
    private final Game game;
    private final ManagerKey key;
    private final Owner holder;

    ManagerView(Game game, ManagerKey key, Owner holder) {
        this.game = game;
        this.key = key;
        this.holder = holder;
    }

    @Override
    public String engine() {
        return key.engine();
    }

    @Override
    public String system() {
        return key.system();
    }

    @Override
    public Registration add(Object subsystem) {
        game.mailbox.requireTickThread();
        Blueprint blueprint = Blueprint.subsystem(subsystem.getClass(), key);
        for (Duty duty : blueprint.duties()) {
            if (duty.role() instanceof Role.ConsoleCommand) {
                throw new WrongDeclaration(duty.method(), "is a @Console command, which needs a class that is scanned");
            }
        }
        if (!game.topology.side().runs(blueprint.side())) {
            return () -> {};
        }
        Claims.requireDistinct(Stream.concat(game.roster.parts().stream().map(Part::blueprint), Stream.of(blueprint))
                .toList());
        Owner author = game.calls.ownerOf(subsystem, holder);
        var lifetime = new Lifetime(holder, author);
        String name = subsystem.getClass().getName();
        var part =
                new Part(blueprint, subsystem, author.child(name.substring(name.lastIndexOf('.') + 1)), author.mod());
        lifetime.onEnd(() -> game.lifecycle.stop(part::equals));
        game.lifecycle.add(part);
        game.mailbox.post(game.lifecycle::startWaiting);
        return guarded(game.mailbox, lifetime);
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        game.mailbox.requireTickThread();
        return game.roster.parts().stream()
                .filter(part -> part.blueprint().manager().equals(key) && type.isInstance(part.object()))
                .map(part -> type.cast(part.object()))
                .findFirst();
    }

    @Override
    public <E> E publish(E event) {
        game.mailbox.requireTickThread();
        game.bus.publish(key, Objects.requireNonNull(event));
        return event;
    }

    // The handler's return type was checked against R when it was registered. A Void result is null.
    @SuppressWarnings({"unchecked", "NullAway"})
    @Override
    public <R> R send(Command<R> command) {
        game.mailbox.requireTickThread();
        return (R) game.bus.send(key, command);
    }

    @Override
    public Registration after(long ticks, Runnable task) {
        return timer(Schedulers.Delay.ticks(ticks), false, task);
    }

    @Override
    public Registration after(Duration delay, Runnable task) {
        return timer(Schedulers.Delay.of(delay), false, task);
    }

    @Override
    public Registration every(long ticks, Runnable task) {
        return timer(Schedulers.Delay.ticks(ticks), true, task);
    }

    @Override
    public Registration every(Duration period, Runnable task) {
        return timer(Schedulers.Delay.of(period), true, task);
    }

    @Override
    public Registration afterFrames(long frames, Runnable task) {
        return frameTimer(frames, false, task);
    }

    @Override
    public Registration everyFrames(long frames, Runnable task) {
        return frameTimer(frames, true, task);
    }

    private Registration frameTimer(long frames, boolean repeats, Runnable task) {
        game.mailbox.requireTickThread();
        if (!game.topology.side().runs(Platform.CLIENT)) {
            throw new IllegalStateException("A server has no frames. Count ticks there.");
        }
        Site site = game.calls.ownerOf(task, holder).site("(timers)");
        return guarded(
                game.mailbox,
                game.schedulers
                        .addInFrames(holder, frames, repeats, site, task::run)
                        .lifetime());
    }

    @Override
    public void schedule(String name, long ticks, Command<?> command) {
        schedule(name, Schedulers.Delay.ticks(ticks), command);
    }

    @Override
    public void schedule(String name, Duration delay, Command<?> command) {
        schedule(name, Schedulers.Delay.of(delay), command);
    }

    private void schedule(String name, Schedulers.Delay delay, Command<?> command) {
        game.mailbox.requireTickThread();
        Owner caller = holder.equals(game.engine) ? game.calls.currentOwner() : holder;
        game.scheduled.add(game.registry().named(caller.mod()).owner(), key, name, delay, command);
    }

    @Override
    public Optional<Duration> remaining(String name) {
        game.mailbox.requireTickThread();
        return game.scheduled
                .remaining(key, name)
                .map(left -> left.inTicks()
                        ? Duration.ofSeconds(left.amount()).dividedBy(game.clock.ticksPerSecond())
                        : Duration.ofNanos(left.amount()));
    }

    @Override
    public boolean cancel(String name) {
        game.mailbox.requireTickThread();
        return game.scheduled.cancel(key, name);
    }

    @Override
    public String toString() {
        return key.toString();
    }

    private Registration timer(Schedulers.Delay delay, boolean repeats, Runnable task) {
        game.mailbox.requireTickThread();
        Site site = game.calls.ownerOf(task, holder).site("(timers)");
        return guarded(
                game.mailbox,
                game.schedulers
                        .add(key, holder, delay, repeats ? delay.amount() : 0, site, task::run)
                        .lifetime());
    }

    /** A mod may close it from its {@code onDisable}, or give it to {@code own}. Static, so as not to keep the holder. */
    private static Registration guarded(Mailbox mailbox, Registration registration) {
        return () -> {
            if (mailbox.onTickThread()) {
                registration.close();
            } else {
                mailbox.post(registration::close);
            }
        };
    }
}
