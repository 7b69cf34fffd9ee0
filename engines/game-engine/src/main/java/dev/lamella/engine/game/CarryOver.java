package dev.lamella.engine.game;

import com.google.gson.Gson;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.part.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What the engine carries from one enable of a mod to the next. It lies in the mod's kept state, so that a roll-back gets the old one
 * back, and an unload drops it. It is text there, since a mod keeps only classes that it can name.
 */
final class CarryOver {
    private static final Gson GSON = new Gson();

    private final Game game;
    private final Owner mod;
    private final AtomicReference<String> kept;

    /**
     * @param intervals the time until each {@link Every} method is due, by its site
     * @param replicas the JSON of each replicated singleton's fields
     */
    private record Saved(
            List<ScheduledCommands.Saved> commands,
            Map<String, Schedulers.Delay> intervals,
            Map<String, Map<String, String>> replicas) {}

    CarryOver(Game game, Guest guest) {
        this.game = game;
        this.mod = guest.owner();
        this.kept = guest.keeper()
                .keep(game.engine.mod(), new AtomicReference<>(GSON.toJson(new Saved(List.of(), Map.of(), Map.of()))));
    }

    /** For a mod whose parts have exited, but still have their timers. */
    void save(List<Part> parts) {
        List<ScheduledCommands.Saved> commands = game.scheduled.takeFrom(mod.mod());
        Map<String, Schedulers.Delay> intervals = new HashMap<>();
        int dropped = 0;
        for (Schedulers.Pending timer : game.schedulers.pendingIn(mod.mod())) {
            intervals.put(timer.site().name(), timer.remaining());
            dropped += timer.repeats() ? 0 : 1;
        }
        kept.set(GSON.toJson(new Saved(commands, intervals, game.replicas.valuesOf(parts))));
        if (dropped > 0 && game.mailbox.remoteWork().isPaused()) {
            mod.log()
                    .warn(
                            "The reload drops the tasks of Manager.after that were not yet due ({}), since they are old code. Manager.schedule outlasts a reload",
                            dropped);
        }
    }

    /** @throws IllegalArgumentException if the new code cannot take something over */
    void restore(List<Part> parts) {
        Saved saved = Objects.requireNonNull(GSON.fromJson(kept.get(), Saved.class));
        parts.forEach(part -> game.replicas.restore(part, saved.replicas()));
        saved.commands().forEach(command -> game.scheduled.resume(mod, command));
        game.lifecycle.resumeIntervals(parts, saved.intervals());
    }
}
