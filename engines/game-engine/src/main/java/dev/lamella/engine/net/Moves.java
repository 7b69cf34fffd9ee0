package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Entity;
import dev.lamella.engine.entity.EntityTable;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.loop.RemoteWork;
import dev.lamella.engine.net.MoveLedger.Departure;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Entities on their way between servers. The sender repeats a move after each reconnect until it has an answer, and the receiver knows a
 * repeat by the old id, so a lost connection neither loses an entity nor doubles it. Each end has the move in its {@link MoveLedger} before it tells the other, so a crash does not either. For the tick thread only.
 */
public final class Moves {
    static final String METHOD = "engine/move";

    private final Mailbox mailbox;
    private final EntityTable entities;
    private final MoveLedger ledger;
    private final Consumer<EngineEvent> announce;
    private final Logger log;
    private final Map<Long, Move> unanswered = new LinkedHashMap<>();
    /** Refused, and waiting for the mod of one of their components. */
    private final List<Move> stranded = new ArrayList<>();

    private final Map<Integer, Lane> lanes = new HashMap<>();
    /** The JSON of the entities that came before a crash, until they are here again, by their ids. */
    private final Map<Long, String> absent;

    private boolean running;
    private long registrationsSeen;
    private boolean stopping;

    /** A move from before a restart has no {@code entity}. */
    private record Move(Departure departure, @Nullable Entity entity, CompletableFuture<JsonElement> newId) {}

    public Moves(Mailbox mailbox, EntityTable entities, MoveLedger ledger, Consumer<EngineEvent> announce, Logger log) {
        this.mailbox = mailbox;
        this.entities = entities;
        this.ledger = ledger;
        this.announce = announce;
        this.log = log;
        this.absent = ledger.unsaved();
        ledger.departures().forEach(left -> unanswered.put(left.id(), new Move(left, null, new CompletableFuture<>())));
        entities.onDestroy(id -> {
            if (!stopping) {
                note(() -> ledger.noteEnd(id));
            }
        });
    }

    CompletableFuture<JsonElement> begin(Entity entity, LivePeer target) {
        if (stopping) {
            return Wire.refuse("this process is stopping");
        }
        var departure = new Departure(entity.id(), target.app().id(), entities.toJson(List.of(entity)));
        try {
            ledger.noteDeparture(departure);
        } catch (IOException e) {
            return Wire.refuse("it cannot be recorded: " + e);
        }
        entities.depart(entity);
        var move = new Move(departure, entity, new CompletableFuture<>());
        unanswered.put(entity.id(), move);
        lanes.computeIfAbsent(target.app().id(), unused -> new Lane(target)).add(move);
        return move.newId();
    }

    void repeatTo(LivePeer target) {
        var lane = new Lane(target);
        lanes.put(target.app().id(), lane);
        unanswered.values().stream()
                .filter(move -> move.departure().target() == target.app().id())
                .forEach(lane::add);
    }

    /** How many entities have left, and have neither arrived nor come back as far as this server knows. */
    public int pending() {
        return unanswered.size() + stranded.size();
    }

    /** Lets no more entities come or go, since the game is about to save its own. */
    public void stop() {
        stopping = true;
    }

    /** Leaves the pending moves to the next start. */
    public void save() {
        stop();
        note(() -> ledger.close(absent.keySet()));
    }

    private interface Note {
        void write() throws IOException;
    }

    private void note(Note note) {
        try {
            note.write();
        } catch (IOException e) {
            log.error("The record of moves cannot be written: {}", e.toString());
        }
    }

    /** Call it once the game has read its saved entities. It adds those that had come too late to be saved before a crash. */
    public void restoreArrivals() {
        running = true;
        registrationsSeen = entities.registrations();
        for (Map.Entry<Long, String> arrival : List.copyOf(absent.entrySet())) {
            long id = arrival.getKey();
            try {
                if (entities.find(id).isEmpty() && ledger.isUnsaved(id)) {
                    entities.restore(id, arrival.getValue());
                }
                absent.remove(id);
            } catch (IllegalArgumentException e) {
                log.warn("Entity {} had moved here before a crash, and cannot be restored yet. {}", id, e.getMessage());
            }
        }
    }

    /** Brings back the entities whose components are known again. */
    public void tick() {
        if (!stopping && registrationsSeen != entities.registrations()) {
            registrationsSeen = entities.registrations();
            List<Move> waiting = List.copyOf(stranded);
            stranded.clear();
            waiting.forEach(this::takeBack);
            if (running) {
                restoreArrivals();
            }
        }
    }

    JsonElement receive(JsonArray arguments) {
        long oldId = arguments.get(0).getAsLong();
        Long id = ledger.newIdOf(oldId);
        if (id == null) {
            if (stopping) {
                throw new RpcError("that process is stopping");
            }
            String json = arguments.get(1).getAsString();
            Entity entity = entities.arrive(json);
            id = entity.id();
            try {
                ledger.noteArrival(oldId, id, json);
            } catch (IOException e) {
                entities.depart(entity);
                throw new RpcError("that process cannot record it: " + e);
            }
            if (!entity.alive()) {
                note(() -> ledger.noteEnd(entity.id()));
            }
        }
        return new JsonPrimitive(id);
    }

    private void arrived(Move move, JsonElement newId) {
        if (unanswered.remove(move.departure().id(), move)) {
            note(() -> ledger.noteDelivery(move.departure().id()));
            var event = new EngineEvent.Moved(move.departure().id(), newId.getAsLong());
            mailbox.postRemote(RemoteWork.Source.SERVER, () -> announce.accept(event));
            move.newId().complete(newId);
        }
    }

    private void refused(Move move, Throwable why) {
        if (!stopping && unanswered.remove(move.departure().id(), move)) {
            takeBack(move);
            move.newId().completeExceptionally(why);
        }
    }

    private void takeBack(Move move) {
        Departure left = move.departure();
        try {
            entities.bringBack(left.json(), move.entity());
            note(() -> ledger.noteReturn(left));
            if (entities.find(left.id()).isEmpty()) {
                note(() -> ledger.noteEnd(left.id()));
            }
        } catch (IllegalArgumentException e) {
            log.warn(
                    "App {} has refused entity {}, which cannot come back yet. {}",
                    left.target(),
                    left.id(),
                    e.getMessage());
            registrationsSeen = entities.registrations();
            stranded.add(move);
        }
    }

    /** The moves over one connection. Only some are sent at a time, since a peer with too much unread is dropped. */
    private final class Lane {
        private final LivePeer target;
        private final Deque<Move> waiting = new ArrayDeque<>();
        private long charsUnderWay;

        Lane(LivePeer target) {
            this.target = target;
        }

        void add(Move move) {
            waiting.add(move);
            sendMore();
        }

        private void sendMore() {
            while (!waiting.isEmpty() && charsUnderWay < Link.MESSAGE_BYTES / 2) {
                send(waiting.remove());
            }
        }

        private void send(Move move) {
            String json = move.departure().json();
            var arguments = new JsonArray();
            arguments.add(move.departure().id());
            arguments.add(json);
            charsUnderWay += json.length();
            var unused = target.wire().request(METHOD, arguments).whenComplete((id, failure) -> {
                if (failure == null || RpcError.of(failure).code() != RpcError.LOST) {
                    // A reload may be waiting for this answer, so only what runs the game's code waits for the reload.
                    mailbox.post(() -> {
                        charsUnderWay -= json.length();
                        if (failure == null) {
                            arrived(move, id);
                        } else {
                            mailbox.postRemote(RemoteWork.Source.SERVER, () -> refused(move, failure));
                        }
                        sendMore();
                    });
                }
            });
        }
    }
}
