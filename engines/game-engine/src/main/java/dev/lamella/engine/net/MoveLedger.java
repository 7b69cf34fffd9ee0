package dev.lamella.engine.net;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.lamella.api.ModRefusal;
import dev.lamella.engine.entity.AppFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a server remembers of moves, also across an orderly restart: the entities that have left without an answer, and those that
 * have come. It is written when the game ends, as the game's own entities are.
 */
public final class MoveLedger {
    private static final int REMEMBERED = 100_000;

    /** An entity that has left, with its old id and the id of its target. */
    record Departure(long id, int target, String json) {}

    private record Saved(List<Departure> departures, Map<Long, Long> arrivals) {}

    private final AppFile file;
    private final List<Departure> savedDepartures = new ArrayList<>();
    /** The new ids of the latest arrivals, by their old ones. */
    private final Map<Long, Long> arrivals = new LinkedHashMap<>();

    /** @throws ModRefusal if the file is there but cannot be read */
    public MoveLedger(int app, @Nullable Path folder) {
        file = new AppFile(folder, "moves-" + app + ".json");
        try {
            file.read().ifPresent(text -> {
                Saved saved = new Gson().fromJson(text, Saved.class);
                if (saved == null || saved.departures() == null || saved.arrivals() == null) {
                    throw new JsonParseException("a part is missing");
                }
                savedDepartures.addAll(saved.departures());
                arrivals.putAll(saved.arrivals());
            });
        } catch (IOException | JsonParseException e) {
            throw new ModRefusal(file + " cannot be read (" + e
                    + "). Restore it. Without it, an entity that was moving at the last stop may be lost or doubled.");
        }
    }

    List<Departure> savedDepartures() {
        return savedDepartures;
    }

    @Nullable
    Long newIdOf(long oldId) {
        return arrivals.get(oldId);
    }

    void noteArrival(long oldId, long newId) {
        arrivals.put(oldId, newId);
        if (arrivals.size() > REMEMBERED) {
            arrivals.remove(arrivals.keySet().iterator().next());
        }
    }

    void save(Collection<Departure> unanswered) throws IOException {
        if (!unanswered.isEmpty() || !arrivals.isEmpty() || !savedDepartures.isEmpty()) {
            file.write(new Gson().toJson(new Saved(List.copyOf(unanswered), arrivals)));
        }
    }
}
