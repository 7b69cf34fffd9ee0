package dev.lamella.api;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Publishes and looks up services. The services of the host and of all enabled mods are available. A service is either
 * passed to {@link #provide}, or declared by an entry jar with {@code provides} or {@code META-INF/services}. A
 * declared service is instantiated on first use, once for each enable; if that throws, the failure is logged and the
 * service is skipped.
 *
 * <p>For a public interface that is not sealed, a look-up returns a <em>handle</em>, not the provider's object. A call
 * through the handle runs with the provider's context class loader, and a disable waits for the call. During a reload
 * the call waits, and then reaches whichever version is running. A handle may be kept: it follows its service across
 * updates, never reaches a different service, is the same object at each look-up, and keeps no unloaded code in memory.
 * While the service is gone or its mod disabled, a call throws {@link ServiceUnavailableException}.
 *
 * <p>For any other type, a look-up returns the provider's own object. Calls to that object are not tracked. If you keep
 * it, it can outlive its mod, and then keeps that mod in memory.
 */
public interface Services {
    /** Offers a service, at {@link Priority#NORMAL}, while this mod is enabled. */
    default <T> Registration provide(Class<T> type, T service) {
        return provide(type, service, Priority.NORMAL);
    }

    /** Offers a service while this mod is enabled. Services are ordered by priority, then by the load order of their mods. */
    <T> Registration provide(Class<T> type, T service, Priority priority);

    /**
     * Offers a service at {@link Priority#NORMAL}, with an explicit order. Among the services of that priority, a lower
     * {@code order} comes first, regardless of the mod. The overloads without this parameter use the order 0.
     */
    <T> Registration provide(Class<T> type, T service, int order);

    /** Offers a service under a name, at {@link Priority#NORMAL}. */
    default <T> Registration provide(String name, Class<T> type, T service) {
        return provide(name, type, service, Priority.NORMAL);
    }

    /**
     * Offers a service under a name. A handle to it reaches whichever service of this type the mod provides under that name later,
     * however many others come and go.
     *
     * @throws IllegalArgumentException if the mod has a service of that type and name already
     */
    <T> Registration provide(String name, Class<T> type, T service, Priority priority);

    /**
     * The first service of exactly that type. If a mod that provides such a service is being updated, this method waits
     * for the update.
     */
    <T> Optional<T> find(Class<T> type);

    /** The first service of exactly that type which a mod has provided under that name. It waits as {@link #find(Class)} does. */
    <T> Optional<T> find(String name, Class<T> type);

    /** All services of exactly that type, in order. */
    <T> List<T> all(Class<T> type);

    /**
     * Reports each service of that type as it is added and removed, those already there included. Each {@code added} is
     * followed by one {@code removed}: before the provider's {@code onDisable}, or when the watch closes. Calls come
     * one at a time, on the thread that made the change; what they throw is logged. A handle still works
     * during {@code removed}.
     */
    <T> Registration watch(Class<T> type, Consumer<? super T> added, Consumer<? super T> removed);
}
