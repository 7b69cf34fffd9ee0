package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Peer;
import dev.lamella.engine.call.Promise;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.call.Waits;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.entity.EntityTable;
import dev.lamella.engine.entity.Json;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.part.Hook;
import dev.lamella.engine.part.Roster;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns calls into JSON, and JSON into calls of {@link Remote} and {@link ServerCall} methods. For the tick thread only. */
public final class Remotes {
    private final Mailbox mailbox;
    private final Waits waits;
    private final EntityTable entities;
    private final Json json;
    private final Duration timeout;
    private final Roster.Index<Map<String, List<Hook<Role.RemoteMethod>>>> methods;

    public Remotes(Mailbox mailbox, Waits waits, Roster roster, EntityTable entities, Duration timeout) {
        this.mailbox = mailbox;
        this.waits = waits;
        this.entities = entities;
        this.json = entities.json();
        this.timeout = timeout;
        this.methods = roster.index(Role.RemoteMethod.class, hook -> hook.role().name());
    }

    JsonArray write(@Nullable Object... arguments) {
        var array = new JsonArray();
        for (Object argument : arguments) {
            array.add(json.write(argument));
        }
        return array;
    }

    /** Makes a request, and promises its answer to the code that is running. {@code what} begins the message of a failure. */
    <R> CompletableFuture<R> expect(String what, Class<R> result, Supplier<CompletableFuture<JsonElement>> request) {
        Promise<R> promise = waits.promise();
        CompletableFuture<JsonElement> reply;
        try {
            reply = request.get();
        } catch (RuntimeException e) {
            promise.fail(what + " was not made");
            throw e;
        }
        String failed = what + " failed: ";
        // The wire keeps only this cell, so that a call which is never answered keeps no mod in memory.
        var receiver = new AtomicReference<BiConsumer<JsonElement, @Nullable Throwable>>((answer, failure) -> {
            if (failure != null) {
                promise.fail(failed + Threads.printable(RpcError.of(failure).reason()));
            } else {
                promise.succeed(() -> bindResult(answer, result, failed));
            }
        });
        promise.onEnd(() -> receiver.set((answer, failure) -> {}));
        promise.onEnd(waits.deadline(timeout, () -> promise.fail(failed + "no answer in " + Waits.words(timeout))));
        promise.onEnd(mailbox.remoteWork().openIn(waits.currentMod()));
        var unused = reply.whenComplete((answer, failure) ->
                mailbox.post(() -> Objects.requireNonNull(receiver.get()).accept(answer, failure)));
        return promise.future();
    }

    void answer(LivePeer caller, String method, JsonArray arguments, CompletableFuture<JsonElement> reply) {
        // On a host this also keeps a client from calling what only the server should.
        Platform answering = caller.kind() == PeerKind.OWN_SERVER ? Platform.CLIENT : Platform.SERVER;
        boolean entitled = method.startsWith(Role.RemoteMethod.FOR_SERVERS) == (caller.kind() == PeerKind.OTHER_SERVER);
        Hook<Role.RemoteMethod> hook = methods.get().getOrDefault(method, List.of()).stream()
                .filter(candidate ->
                        entitled && answering.runs(candidate.part().blueprint().side()))
                .findFirst()
                .orElse(null);
        if (hook == null) {
            String kind = caller.kind() != PeerKind.OTHER_SERVER
                    ? "remote method"
                    : method.startsWith(Role.RemoteMethod.FOR_ENTITIES)
                            ? "@ServerCall method for an entity"
                            : "@ServerCall method";
            reply.completeExceptionally(new RpcError(RpcError.NO_SUCH_METHOD, "there is no such " + kind));
            return;
        }
        Registration open = mailbox.remoteWork().openIn(hook.site().owner().mod());
        waits.call(
                hook.site(),
                () -> hook.invoke(bindArguments(hook.role(), caller, arguments)),
                timeout,
                (result, failure) -> {
                    open.close();
                    try {
                        if (failure == null) {
                            reply.complete(json.write(result));
                        } else {
                            reply.completeExceptionally(forCaller(hook.site(), failure));
                        }
                    } catch (IllegalArgumentException e) {
                        reply.completeExceptionally(forCaller(hook.site(), e));
                    }
                });
    }

    private @Nullable Object[] bindArguments(Role.RemoteMethod method, Peer caller, JsonArray arguments) {
        List<Type> types = method.arguments();
        int first = method.takesEntity() ? 1 : 0;
        if (arguments.size() - first != types.size()) {
            throw new RpcError(
                    RpcError.WRONG_ARGUMENTS,
                    "it takes " + types.size() + " arguments, not " + (arguments.size() - first));
        }
        List<@Nullable Object> bound = new ArrayList<>();
        if (method.takesPeer()) {
            bound.add(caller);
        }
        if (method.takesEntity()) {
            Entity entity = entities.find(arguments.get(0).getAsLong())
                    .orElseThrow(() -> new RpcError("there is no such entity; it has been destroyed, or has moved"));
            bound.add(entity);
            method.component().ifPresent(type -> {
                if (!entity.has(type)) {
                    throw new RpcError("the entity has no " + type.getSimpleName());
                }
                bound.add(entity.get(type));
            });
        }
        for (int i = 0; i < types.size(); i++) {
            try {
                bound.add(json.read(arguments.get(first + i), types.get(i)));
            } catch (IllegalArgumentException e) {
                throw new RpcError(RpcError.WRONG_ARGUMENTS, "argument " + (i + 1) + " is wrong: " + e.getMessage());
            }
        }
        return bound.toArray();
    }

    // Class.cast would refuse the box of a primitive class.
    @SuppressWarnings("unchecked")
    private <R> @Nullable R bindResult(JsonElement answer, Class<R> type, String failed) {
        try {
            return type == Void.class || type == void.class ? null : (R) json.read(answer, type);
        } catch (IllegalArgumentException e) {
            throw new EngineException(failed + "its result is wrong: " + e.getMessage(), null);
        }
    }

    private static RpcError forCaller(Site site, Throwable failure) {
        if (failure instanceof RpcError || failure instanceof ModRefusal) {
            return RpcError.of(failure);
        }
        if (!site.owner().open()) {
            return new RpcError("its mod stopped before it had answered");
        }
        site.failed(failure);
        return new RpcError("the method failed; the log of that process has the cause");
    }
}
