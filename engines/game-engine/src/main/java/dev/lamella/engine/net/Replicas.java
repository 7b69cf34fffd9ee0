package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.api.ModContext;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Manager;
import dev.lamella.engine.Network;
import dev.lamella.engine.Procedures;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.declare.WrongDeclaration;
import dev.lamella.engine.entity.Json;
import dev.lamella.engine.part.Part;
import dev.lamella.engine.part.Roster;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Keeps the replicated singletons of the clients as their server has them. For the tick thread only. */
public final class Replicas {
    static final String METHOD = "engine/replicate";

    /** What a singleton holds in order to reach the game, which is no part of its state. */
    private static final Set<Class<?>> TOOLS = Set.of(
            Engine.class,
            Manager.class,
            Entities.class,
            Network.class,
            Procedures.class,
            ModContext.class,
            Logger.class);

    private final Json json;
    private final Roster.Index<List<Replica>> replicas;
    private final List<LivePeer> clients = new ArrayList<>();

    /** The JSON of each field of each singleton: what a server has last sent, or a client has last got. */
    private final Map<String, Map<String, String>> shared = new HashMap<>();

    private boolean hasServer;

    /** It goes by the name of the topmost singleton, so the two sides may have different subclasses. */
    private record Replica(Part part, String name, Map<String, Field> fields) {
        static Replica of(Part part) {
            Map<String, Field> fields = new TreeMap<>();
            for (Class<?> level = part.blueprint().type();
                    level != null && level != Object.class;
                    level = level.getSuperclass()) {
                for (Field field : level.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                            && !TOOLS.contains(field.getType())) {
                        field.setAccessible(true);
                        fields.putIfAbsent(field.getName(), field);
                    }
                }
            }
            return new Replica(part, part.blueprint().root().getName(), fields);
        }

        Site site() {
            return part.owner().site("(replication)");
        }
    }

    public Replicas(Roster roster, Json json) {
        this.json = json;
        this.replicas = roster.index(() -> replicasAmong(roster.parts()));
    }

    /** A server sends what has changed, and a client undoes what it has written itself. */
    public void afterTick() {
        if (hasServer) {
            replicas.get().forEach(this::follow);
        } else if (!clients.isEmpty()) {
            replicas.get().forEach(this::sendChanges);
        }
    }

    /** The values that a mod's next version starts with. */
    public Map<String, Map<String, String>> valuesOf(List<Part> parts) {
        Map<String, Map<String, String>> values = new HashMap<>();
        replicasAmong(parts).forEach(replica -> values.put(replica.name(), read(replica)));
        return values;
    }

    /**
     * Gives a new part the values of its server, or else those of its predecessor.
     *
     * @throws IllegalArgumentException if a field cannot travel as JSON, or does not take its value
     */
    public void restore(Part part, Map<String, Map<String, String>> carried) {
        for (Replica replica : replicasAmong(List.of(part))) {
            Map<String, String> values = (hasServer ? shared : carried).getOrDefault(replica.name(), Map.of());
            replica.fields().forEach((name, field) -> {
                bind(field, text(replica, field));
                String value = values.get(name);
                try {
                    if (value != null) {
                        set(replica, field, json.read(JsonParser.parseString(value), field.getGenericType()));
                    }
                } catch (IllegalArgumentException e) {
                    throw new WrongDeclaration(
                            field.getDeclaringClass(),
                            "cannot take over the present value of its field " + name + ": " + e.getMessage()
                                    + ". To begin anew, rename the field.");
                }
            });
        }
    }

    void addClient(LivePeer client) {
        replicas.get().forEach(this::sendChanges);
        clients.add(client);
        replicas.get().forEach(replica -> send(client, replica, shared.getOrDefault(replica.name(), Map.of())));
    }

    void removeClient(LivePeer client) {
        clients.remove(client);
    }

    JsonElement receive(JsonArray arguments) {
        hasServer = true;
        String name = arguments.get(0).getAsString();
        Map<String, String> values = shared.computeIfAbsent(name, unused -> new HashMap<>());
        arguments.get(1).getAsJsonObject().asMap().forEach((field, value) -> values.put(field, value.toString()));
        replicas.get().stream().filter(replica -> replica.name().equals(name)).forEach(this::follow);
        return JsonNull.INSTANCE;
    }

    private void follow(Replica replica) {
        Map<String, String> own = read(replica);
        shared.getOrDefault(replica.name(), Map.of()).forEach((name, value) -> {
            Field field = replica.fields().get(name);
            try {
                if (field != null && !value.equals(own.get(name))) {
                    set(replica, field, bind(field, value));
                }
            } catch (IllegalArgumentException e) {
                replica.site().failed(e);
            }
        });
    }

    private void sendChanges(Replica replica) {
        Map<String, String> sent = shared.computeIfAbsent(replica.name(), unused -> new HashMap<>());
        Map<String, String> changed = read(replica);
        changed.entrySet().removeIf(field -> field.getValue().equals(sent.get(field.getKey())));
        sent.putAll(changed);
        clients.forEach(client -> send(client, replica, changed));
    }

    private static void send(LivePeer client, Replica replica, Map<String, String> values) {
        if (!values.isEmpty()) {
            var fields = new JsonObject();
            values.forEach((name, value) -> fields.add(name, JsonParser.parseString(value)));
            var arguments = new JsonArray();
            arguments.add(replica.name());
            arguments.add(fields);
            // Only a message that is too large, or a lost client, fails at once.
            Throwable failure = client.wire()
                    .request(METHOD, arguments)
                    .handle((none, e) -> e)
                    .getNow(null);
            if (failure == null || RpcError.of(failure).code() == RpcError.LOST) {
                return;
            }
            if (values.size() > 1) {
                values.forEach((name, value) -> send(client, replica, Map.of(name, value)));
            } else {
                replica.site()
                        .failed(new RpcError(
                                "the field " + values.keySet().iterator().next() + " cannot be sent: "
                                        + RpcError.of(failure).reason()));
            }
        }
    }

    /** A field that JSON cannot hold just now is logged, and left out. */
    private Map<String, String> read(Replica replica) {
        Map<String, String> values = new TreeMap<>();
        replica.fields().forEach((name, field) -> {
            try {
                values.put(name, text(replica, field));
            } catch (IllegalArgumentException e) {
                replica.site().failed(e);
            }
        });
        return values;
    }

    private String text(Replica replica, Field field) {
        try {
            return json.write(field.get(replica.part().object())).toString();
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw wrong(field, e);
        }
    }

    private @Nullable Object bind(Field field, String text) {
        try {
            return json.read(JsonParser.parseString(text), field.getGenericType());
        } catch (IllegalArgumentException e) {
            throw wrong(field, e);
        }
    }

    private static void set(Replica replica, Field field, @Nullable Object value) {
        try {
            field.set(replica.part().object(), value);
        } catch (IllegalAccessException e) {
            throw wrong(field, e);
        }
    }

    private static WrongDeclaration wrong(Field field, Exception cause) {
        return new WrongDeclaration(
                field.getDeclaringClass(),
                "cannot replicate its field " + field.getName() + ": " + cause.getMessage()
                        + ". If it is no part of the state, mark it transient.");
    }

    private static List<Replica> replicasAmong(List<Part> parts) {
        return parts.stream()
                .filter(part -> part.blueprint().isReplicated())
                .map(Replica::of)
                .toList();
    }
}
