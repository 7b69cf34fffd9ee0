package dev.lamella.engine.net;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.lamella.api.ModRefusal;
import dev.lamella.engine.entity.AppFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a server remembers of moves, also across a crash. The game saves its entities when it likes, so its file may be older than a
 * move. The ledger corrects that file: it knows which entities have left, and has the JSON of those that have come and may not have been
 * saved yet.
 *
 * <p>Its file has one {@link Line} of JSON for each change. It is written anew from time to time, with only the lines that still matter.
 */
public final class MoveLedger {
    private static final int REMEMBERED = 100_000;
    private static final int SMALLEST_REWRITE = 1 << 20;
    private static final Gson GSON = new Gson();

    /** An entity that has left, with its old id and the id of its target. */
    record Departure(long id, int target, String json) {}

    private enum Kind {
        /** The entity has been sent to the app {@code other}. */
        LEFT,
        /** The other server has the entity. */
        DELIVERED,
        /** The entity is here, and had the id {@code other}. That is its own if it has come back. It has no JSON once it is saved. */
        CAME,
        /** An entity that came has been destroyed. */
        ENDED
    }

    private record Line(
            Kind kind, long id, long other, @Nullable String json) {}

    /** The file of Lamella 0.2.0, which was written only at an orderly stop. */
    private record FormatTwo(List<Departure> departures, Map<Long, Long> arrivals) {}

    private final AppFile file;
    private final AppFile formatTwo;
    private final Map<Long, Departure> departures = new LinkedHashMap<>();
    private final Set<Long> delivered = new LinkedHashSet<>();
    /** The new ids of the latest arrivals, by their old ones. */
    private final Map<Long, Long> arrivals = new LinkedHashMap<>();

    private final Map<Long, String> unsaved = new LinkedHashMap<>();
    /** How many characters may still be appended. None may at first, or after a failure, since the last line may be torn. */
    private long room;

    /** @throws ModRefusal if the file is there but cannot be read */
    public MoveLedger(int app, @Nullable Path folder) {
        file = new AppFile(folder, "moves-" + app + ".jsonl");
        formatTwo = new AppFile(folder, "moves-" + app + ".json");
        AppFile reading = file;
        try {
            String text = file.read().orElse(null);
            if (text != null) {
                text.substring(0, text.lastIndexOf('\n') + 1)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .map(MoveLedger::parse)
                        .forEach(this::apply);
            } else {
                reading = formatTwo;
                formatTwo.read().ifPresent(this::readFormatTwo);
            }
        } catch (IOException | JsonParseException e) {
            throw new ModRefusal(reading + " cannot be read (" + e
                    + "). Restore it. Without it, an entity that has moved may be lost or doubled.");
        }
    }

    private static Line parse(String text) {
        Line line = GSON.fromJson(text, Line.class);
        if (line == null || line.kind() == null || (line.kind() == Kind.LEFT && line.json() == null)) {
            throw new JsonParseException("a part of a line is missing");
        }
        return line;
    }

    private void readFormatTwo(String text) {
        FormatTwo saved = GSON.fromJson(text, FormatTwo.class);
        if (saved == null || saved.departures() == null || saved.arrivals() == null) {
            throw new JsonParseException("a part is missing");
        }
        saved.departures().forEach(left -> departures.put(left.id(), left));
        arrivals.putAll(saved.arrivals());
    }

    private void apply(Line line) {
        long id = line.id();
        switch (line.kind()) {
            case LEFT -> {
                unsaved.remove(id);
                departures.put(id, new Departure(id, (int) line.other(), Objects.requireNonNull(line.json())));
            }
            case DELIVERED -> {
                departures.remove(id);
                delivered.add(id);
                forgetOldest(delivered);
            }
            case CAME -> {
                departures.remove(id);
                if (line.json() != null) {
                    unsaved.put(id, line.json());
                }
                if (line.other() != id) {
                    arrivals.put(line.other(), id);
                    forgetOldest(arrivals.keySet());
                }
            }
            case ENDED -> unsaved.remove(id);
        }
    }

    private static void forgetOldest(Set<Long> ids) {
        if (ids.size() > REMEMBERED) {
            ids.remove(ids.iterator().next());
        }
    }

    /** The moves that have had no answer. */
    List<Departure> departures() {
        return List.copyOf(departures.values());
    }

    /** The JSON of each entity that has come since the last orderly stop, and is still here, by its id. */
    Map<Long, String> unsaved() {
        return new LinkedHashMap<>(unsaved);
    }

    boolean isUnsaved(long id) {
        return unsaved.containsKey(id);
    }

    /** Whether an entity is on another server, or on its way there. */
    public boolean hasLeft(long id) {
        return delivered.contains(id) || departures.containsKey(id);
    }

    @Nullable
    Long newIdOf(long oldId) {
        return arrivals.get(oldId);
    }

    /** It is on the disk when this returns. If it throws, the entity must stay. */
    void noteDeparture(Departure left) throws IOException {
        var line = new Line(Kind.LEFT, left.id(), left.target(), left.json());
        write(line, true);
        apply(line);
    }

    /** It is on the disk when this returns. If it throws, the entity must be refused. */
    void noteArrival(long oldId, long id, String json) throws IOException {
        var line = new Line(Kind.CAME, id, oldId, json);
        write(line, true);
        apply(line);
    }

    void noteDelivery(long id) throws IOException {
        noteFact(new Line(Kind.DELIVERED, id, 0, null));
    }

    void noteReturn(Departure left) throws IOException {
        noteFact(new Line(Kind.CAME, left.id(), left.id(), left.json()));
    }

    void noteEnd(long id) throws IOException {
        if (unsaved.containsKey(id)) {
            noteFact(new Line(Kind.ENDED, id, 0, null));
        }
    }

    /** Notes what has happened whether or not it can be written. No other server relies on it, so it does not wait for the disk. */
    private void noteFact(Line line) throws IOException {
        apply(line);
        write(line, false);
    }

    private void write(Line line, boolean sync) throws IOException {
        String text = GSON.toJson(line) + "\n";
        if (room < text.length()) {
            rewrite();
        }
        long left = room - text.length();
        room = 0;
        file.append(text, sync);
        room = left;
    }

    /** At an orderly stop the game saves the entities that it wants to keep. Only those that it has never had stay in the ledger. */
    void close(Set<Long> stillAbsent) throws IOException {
        if (unsaved.keySet().retainAll(stillAbsent)
                || !departures.isEmpty()
                || !delivered.isEmpty()
                || !arrivals.isEmpty()) {
            rewrite();
        }
    }

    private void rewrite() throws IOException {
        List<Line> lines = new ArrayList<>();
        arrivals.forEach((oldId, id) -> lines.add(new Line(Kind.CAME, id, oldId, null)));
        unsaved.forEach((id, json) -> lines.add(new Line(Kind.CAME, id, id, json)));
        delivered.forEach(id -> lines.add(new Line(Kind.DELIVERED, id, 0, null)));
        departures.forEach((id, left) -> lines.add(new Line(Kind.LEFT, id, left.target(), left.json())));
        String text = lines.stream().map(line -> GSON.toJson(line) + "\n").collect(Collectors.joining());
        room = 0;
        file.write(text);
        formatTwo.delete();
        room = Math.max(SMALLEST_REWRITE, text.length());
    }
}
