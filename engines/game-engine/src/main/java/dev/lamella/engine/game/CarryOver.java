package dev.lamella.engine.game;

import com.google.gson.Gson;
import dev.lamella.api.ModRefusal;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.entity.Parking;
import dev.lamella.engine.part.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the engine carries from one enable of a mod to the next. It lies in the mod's kept state, so that a roll-back gets the old one
 * back, and an unload drops it. It is text there, since a mod keeps only classes that it can name.
 */
final class CarryOver {
    private static final Gson GSON = new Gson();

    private final Game game;
    private final Owner mod;
    /** The text and, after it, a refusal for each class of components that only this same code can take back. */
    private final List<Object> kept;

    private final Map<String, Class<?>> classes;

    /**
     * @param intervals the time until each {@link Every} method is due, by its site
     * @param replicas the JSON of each replicated singleton's fields
     * @param components what the mod's component classes held; {@code null} before its first enable
     */
    private record Saved(
            List<ScheduledCommands.Saved> commands,
            Map<String, Schedulers.Delay> intervals,
            Map<String, Map<String, String>> replicas,
            @Nullable Map<String, Parking.Parked> components) {}

    private final Saved saved;

    CarryOver(Game game, Guest guest) {
        this.game = game;
        this.mod = guest.owner();
        this.classes = guest.declared().components();
        this.kept = guest.keeper()
                .keep(
                        game.engine.mod(),
                        new ArrayList<>(List.of(GSON.toJson(new Saved(List.of(), Map.of(), Map.of(), null)))));
        this.saved = Objects.requireNonNull(GSON.fromJson((String) kept.get(0), Saved.class));
    }

    /** For a mod whose parts have exited, but still have their timers. Its components leave their entities. */
    void save(List<Part> parts) {
        List<ScheduledCommands.Saved> commands = game.scheduled.takeFrom(mod.mod());
        Map<String, Schedulers.Delay> intervals = new HashMap<>();
        int dropped = 0;
        for (Schedulers.Pending timer : game.schedulers.pendingIn(mod.mod())) {
            intervals.put(timer.site().name(), timer.remaining());
            dropped += timer.repeats() ? 0 : 1;
        }
        Map<String, Map<String, String>> replicas = game.replicas.valuesOf(parts);
        List<ModRefusal> refusals = new ArrayList<>();
        Map<String, Parking.Parked> components = game.entities.parking().park(mod.mod(), classes, refusals::add);
        kept.set(0, GSON.toJson(new Saved(commands, intervals, replicas, components)));
        kept.addAll(refusals);
        if (dropped > 0 && game.mailbox.remoteWork().isPaused()) {
            mod.log()
                    .warn(
                            "The reload drops the tasks of Manager.after that were not yet due ({}), since they are old code. Manager.schedule outlasts a reload",
                            dropped);
        }
    }

    /**
     * Registers the mod's component classes, and gives the new code all that the old one had.
     *
     * @throws IllegalArgumentException if the new code cannot take something over. No entity has then changed
     */
    void restore(List<Part> parts) {
        parts.forEach(part -> game.replicas.restore(part, saved.replicas()));
        saved.commands().forEach(command -> game.scheduled.resume(mod, command));
        game.lifecycle.resumeIntervals(parts, saved.intervals());
        Map<String, Parking.Parked> components = saved.components();
        if (components == null) {
            game.entities.parking().discard(mod.mod());
        } else {
            game.lifecycle.markReturning(mod.mod());
        }
        game.entities.parking().unpark(mod.mod(), classes, Objects.requireNonNullElse(components, Map.of()));
        kept.subList(1, kept.size()).clear();
    }
}
