package dev.lamella.js;

import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** Joins a script's promises with Java's futures and threads. */
final class Promises {
    /** Another thread may set a timer meanwhile that a waiter has to run. */
    private static final long LONGEST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private Promises() {}

    static boolean isPromise(Realm realm, Value value) {
        return value.hasMembers() && realm.helper("isPromise", value).asBoolean();
    }

    /**
     * Calls script code and, if that gives a promise, waits for it without the script's lock. The mod's scheduler runs nothing
     * while the mod loads, stops or is held for a reload, so the timeouts that are set meanwhile run on this thread.
     */
    static Value await(Realm realm, Supplier<Value> call) {
        long earlierTimers = realm.timers().lastId();
        Value result = call.get();
        if (!isPromise(realm, result)) {
            return result;
        }
        var settled = new CompletableFuture<Value[]>();
        realm.helper("settle", result, (ProxyExecutable) settled::complete);
        while (true) {
            Runnable restoreCalls = realm.internals().setCallsAside();
            try {
                realm.helper("undefined");
                long nanos = settled.isDone() ? 0 : realm.timers().runEarliestAfter(earlierTimers);
                if (settled.isDone()) {
                    break;
                }
                waitFor(settled, Math.min(nanos, LONGEST_WAIT_NANOS));
            } finally {
                restoreCalls.run();
            }
        }
        Value[] outcome = settled.join();
        return outcome[0].asBoolean() ? outcome[1] : realm.helper("rethrow", outcome[1]);
    }

    private static void waitFor(Future<?> settled, long nanos) {
        try (Registration paused = Turn.current().pause()) {
            settled.get(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            // The caller looks again.
        }
        Turn.current().check();
    }

    /** Makes an update wait for the rest of an {@code async} listener or job, if the result is its promise. */
    static void countAsCall(Realm realm, Value result) {
        if (isPromise(realm, result)) {
            try {
                Registration rest = realm.mod().mods().enterAsync(realm.mod().name());
                realm.helper("atEnd", result, (ProxyExecutable) none -> {
                    rest.close();
                    return null;
                });
            } catch (ServiceUnavailableException e) {
                // This thread is in no call of the mod, and the mod is not enabled. So no update would wait.
            }
        }
    }

    static CompletableFuture<@Nullable Object> toFuture(Realm realm, Value promise) {
        var future = new CompletableFuture<@Nullable Object>();
        realm.helper("settle", promise, (ProxyExecutable) outcome -> {
            try {
                Value value = outcome[0].asBoolean() ? outcome[1] : realm.helper("rethrow", outcome[1]);
                return future.complete(realm.values().toJava(value, Object.class));
            } catch (PolyglotException e) {
                return future.completeExceptionally(ScriptError.of(realm, e));
            }
        });
        return future;
    }

    /** The method {@code then}, which lets a script await a future. */
    static ProxyExecutable thenOf(Realm realm, CompletionStage<?> stage) {
        return Realm.builtin(callbacks -> realm.helper("promise", Realm.builtin(settle -> {
                    var unused = stage.whenComplete((result, failure) -> realm.run(() -> failure == null
                            ? settle[0].execute(realm.values().toScript(result))
                            : settle[1].execute(ScriptError.toErrorObject(
                                    realm,
                                    failure instanceof CompletionException && failure.getCause() != null
                                            ? failure.getCause()
                                            : failure))));
                    return null;
                }))
                .invokeMember("then", (Object[]) callbacks));
    }
}
