package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.lamella.engine.App;
import dev.lamella.engine.Entity;
import dev.lamella.engine.entity.EntityTable;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.loop.RemoteWork;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;

/**
 * Entities on their way between servers. The sender repeats a move after each reconnect until it has an answer, and the receiver knows a
 * repeat by the old id, so a lost connection neither loses an entity nor doubles it. For the tick thread only.
 */
public final class Moves {
    static final String METHOD = "engine/move";

    private static final int REMEMBERED = 100_000;

    private final Mailbox mailbox;
    private final EntityTable entities;
    private final Logger log;
    private final Map<Long, Move> unanswered = new LinkedHashMap<>();

    /** The new ids of the latest arrivals, by their old ones. */
    private final Map<Long, Long> arrived = new LinkedHashMap<>();

    private boolean stopping;

    private record Move(long id, App target, String json, CompletableFuture<JsonElement> newId) {}

    public Moves(Mailbox mailbox, EntityTable entities, Logger log) {
        this.mailbox = mailbox;
        this.entities = entities;
        this.log = log;
    }

    CompletableFuture<JsonElement> begin(Entity entity, LivePeer target) {
        if (stopping) {
            return Wire.refuse("this process is stopping");
        }
        var move = new Move(entity.id(), target.app(), entities.depart(entity), new CompletableFuture<>());
        unanswered.put(move.id(), move);
        send(move, target);
        return move.newId();
    }

    void repeatTo(LivePeer target) {
        unanswered.values().stream()
                .filter(move -> move.target().equals(target.app()))
                .forEach(move -> send(move, target));
    }

    /** Takes the unanswered entities back while the game can still save them, and lets no more come or go. */
    void stop() {
        stopping = true;
        List.copyOf(unanswered.values()).forEach(move -> takeBack(move, new RpcError("this process is stopping")));
    }

    JsonElement receive(JsonArray arguments) {
        long oldId = arguments.get(0).getAsLong();
        Long id = arrived.get(oldId);
        if (id == null) {
            if (stopping) {
                throw new RpcError("that process is stopping");
            }
            id = entities.arrive(arguments.get(1).getAsString()).id();
            arrived.put(oldId, id);
            if (arrived.size() > REMEMBERED) {
                arrived.remove(arrived.keySet().iterator().next());
            }
        }
        return new JsonPrimitive(id);
    }

    private void send(Move move, LivePeer target) {
        var arguments = new JsonArray();
        arguments.add(move.id());
        arguments.add(move.json());
        var unused = target.wire().request(METHOD, arguments).whenComplete((id, failure) -> {
            if (failure == null) {
                mailbox.post(() -> {
                    unanswered.remove(move.id(), move);
                    move.newId().complete(id);
                });
            } else if (RpcError.of(failure).code() != RpcError.LOST) {
                mailbox.postRemote(RemoteWork.Source.SERVER, () -> takeBack(move, failure));
            }
        });
    }

    private void takeBack(Move move, Throwable why) {
        if (unanswered.remove(move.id(), move)) {
            try {
                entities.fromJson(move.json());
            } catch (IllegalArgumentException e) {
                log.error(
                        "An entity could neither move to {} nor come back. {} It was: {}",
                        move.target(),
                        e.getMessage(),
                        move.json());
            }
            move.newId().completeExceptionally(why);
        }
    }
}
