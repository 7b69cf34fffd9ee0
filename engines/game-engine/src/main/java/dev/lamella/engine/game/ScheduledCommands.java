package dev.lamella.engine.game;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.engine.Command;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.ManagerKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The timers that send a command. They hold it as JSON, so that the next version of their mod can take them over. */
final class ScheduledCommands {
    private final Game game;
    private final Map<Key, Running> running = new LinkedHashMap<>();

    private record Key(ManagerKey manager, String name) {}

    /** A timer as data. */
    record Saved(ManagerKey manager, String name, Schedulers.Delay delay, String type, String json) {}

    private record Running(Saved saved, Schedulers.Pending timer) {}

    ScheduledCommands(Game game) {
        this.game = game;
    }

    void add(Owner mod, ManagerKey manager, String name, Schedulers.Delay delay, Command<?> command) {
        resume(
                mod,
                new Saved(
                        manager,
                        name,
                        delay,
                        command.getClass().getName(),
                        game.entities.json().write(command).toString()));
    }

    /** @throws IllegalArgumentException if the mod's code cannot read the command */
    void resume(Owner mod, Saved saved) {
        requireNoRename(saved, game.entities.json().write(bind(mod, saved)));
        var key = new Key(saved.manager(), saved.name());
        Schedulers.Pending timer = game.schedulers.add(
                saved.manager(),
                mod,
                saved.delay(),
                0,
                mod.site("(scheduled commands)"),
                () -> game.bus.send(saved.manager(), bind(mod, saved)));
        cancel(saved.manager(), saved.name());
        running.put(key, new Running(saved, timer));
        timer.lifetime().onEnd(() -> running.remove(key));
    }

    Optional<Schedulers.Delay> remaining(ManagerKey manager, String name) {
        return Optional.ofNullable(running.get(new Key(manager, name)))
                .map(found -> found.timer().remaining());
    }

    boolean cancel(ManagerKey manager, String name) {
        Running found = running.get(new Key(manager, name));
        if (found != null) {
            found.timer().lifetime().close();
        }
        return found != null;
    }

    /** Ends a mod's timers, and returns them with the time that they had left. */
    List<Saved> takeFrom(String mod) {
        List<Saved> taken = new ArrayList<>();
        for (Running each : List.copyOf(running.values())) {
            Saved saved = each.saved();
            if (each.timer().site().owner().mod().equals(mod)) {
                taken.add(
                        new Saved(saved.manager(), saved.name(), each.timer().remaining(), saved.type(), saved.json()));
                each.timer().lifetime().close();
            }
        }
        return taken;
    }

    /** A field may come or go, but both at once is likely a rename, which would lose the value. */
    private static void requireNoRename(Saved saved, JsonElement reread) {
        if (JsonParser.parseString(saved.json()) instanceof JsonObject before && reread instanceof JsonObject after) {
            List<String> gone =
                    before.keySet().stream().filter(field -> !after.has(field)).toList();
            List<String> added =
                    after.keySet().stream().filter(field -> !before.has(field)).toList();
            if (!gone.isEmpty() && !added.isEmpty()) {
                throw new IllegalArgumentException(
                        "The command of the timer \"" + saved.name() + "\" has the fields " + gone + ", where the new "
                                + saved.type() + " has " + added + ". Keep the old names until no timer has them");
            }
        }
    }

    private Command<?> bind(Owner mod, Saved saved) {
        try {
            Class<?> type = Class.forName(saved.type(), false, mod.loader()).asSubclass(Command.class);
            return (Command<?>)
                    Objects.requireNonNull(game.entities.json().read(JsonParser.parseString(saved.json()), type));
        } catch (ClassNotFoundException | ClassCastException e) {
            throw new IllegalArgumentException(
                    "The timer \"" + saved.name() + "\" has a " + saved.type() + ", but " + mod.mod()
                            + " has no such command. Keep the class until no timer has it; a version can cancel the timer");
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The command of the timer \"" + saved.name() + "\" cannot be read back: " + e.getMessage(), e);
        }
    }
}
