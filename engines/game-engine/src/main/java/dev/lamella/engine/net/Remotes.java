package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.lamella.api.ModRefusal;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.Peer;
import dev.lamella.engine.Remote;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.call.Promise;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.call.Waits;
import dev.lamella.engine.declare.Role;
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
import org.jspecify.annotations.Nullable;

/** Turns calls into JSON, and JSON into calls of {@link Remote} methods. For the tick thread only. */
public final class Remotes {
    private final Mailbox mailbox;
    private final Waits waits;
    private final Json json;
    private final Duration timeout;
    private final Roster.Index<Map<String, List<Hook<Role.RemoteMethod>>>> methods;

    public Remotes(Mailbox mailbox, Waits waits, Roster roster, Json json, Duration timeout) {
        this.mailbox = mailbox;
        this.waits = waits;
        this.json = json;
        this.timeout = timeout;
        this.methods = roster.index(Role.RemoteMethod.class, hook -> hook.role().name());
    }

    <R> CompletableFuture<R> call(LivePeer peer, String method, Class<R> result, @Nullable Object[] arguments) {
        mailbox.requireTickThread();
        var array = new JsonArray();
        for (Object argument : arguments) {
            array.add(json.write(argument));
        }
        Promise<R> promise = waits.promise();
        String failed = "The call of " + method + " on " + peer + " failed: ";
        // The wire keeps only this cell, so that a call which is never answered keeps no mod in memory.
        var receiver = new AtomicReference<BiConsumer<JsonElement, @Nullable Throwable>>((answer, failure) -> {
            if (failure != null) {
                promise.fail(failed + Threads.printable(Wire.reason(failure)));
            } else {
                promise.succeed(() -> bindResult(answer, result, failed));
            }
        });
        promise.onEnd(() -> receiver.set((answer, failure) -> {}));
        promise.onEnd(waits.deadline(timeout, () -> promise.fail(failed + "no answer in " + Waits.words(timeout))));
        var unused = peer.wire()
                .request(method, array)
                .whenComplete((answer, failure) -> mailbox.post(
                        () -> Objects.requireNonNull(receiver.get()).accept(answer, failure)));
        return promise.future();
    }

    void answer(LivePeer caller, String method, JsonArray arguments, CompletableFuture<JsonElement> reply) {
        // On a host this keeps a client from calling what only the server should.
        Hook<Role.RemoteMethod> hook = methods.get().getOrDefault(method, List.of()).stream()
                .filter(candidate -> candidate.part().blueprint().side() != caller.side())
                .findFirst()
                .orElse(null);
        if (hook == null) {
            refuse(reply, "there is no such remote method");
            return;
        }
        Calls.Work work = () -> hook.invoke(bindArguments(hook.role(), caller, arguments));
        waits.call(hook.site(), work, timeout, (result, failure) -> {
            if (failure != null) {
                refuse(reply, hook.site(), failure);
                return;
            }
            try {
                reply.complete(json.write(result));
            } catch (IllegalArgumentException e) {
                refuse(reply, hook.site(), e);
            }
        });
    }

    private @Nullable Object[] bindArguments(Role.RemoteMethod method, Peer caller, JsonArray arguments) {
        List<Type> types = method.arguments();
        if (arguments.size() != types.size()) {
            throw new ModRefusal("it takes " + types.size() + " arguments, not " + arguments.size());
        }
        List<@Nullable Object> bound = new ArrayList<>();
        if (method.takesPeer()) {
            bound.add(caller);
        }
        for (int i = 0; i < types.size(); i++) {
            try {
                bound.add(json.read(arguments.get(i), types.get(i)));
            } catch (IllegalArgumentException e) {
                throw new ModRefusal("argument " + (i + 1) + " is wrong: " + e.getMessage());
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

    private static void refuse(CompletableFuture<JsonElement> reply, Site site, Throwable failure) {
        if (failure instanceof ModRefusal) {
            refuse(reply, String.valueOf(failure.getMessage()));
        } else if (!site.owner().open()) {
            refuse(reply, "its mod stopped before it had answered");
        } else {
            site.failed(failure);
            refuse(reply, "the method failed; the log of that process has the cause");
        }
    }

    private static void refuse(CompletableFuture<JsonElement> reply, String reason) {
        reply.completeExceptionally(new EngineException(reason, null));
    }
}
