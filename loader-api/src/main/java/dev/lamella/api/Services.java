package dev.lamella.api;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Publishes and looks up services. It has those of the host and of all enabled mods: those given to {@link #provide},
 * and those that an entry jar declares with {@code provides} or {@code META-INF/services}. A declared one is
 * instantiated on first use, once for each enable; if that throws, it is logged and skipped.
 *
 * <p>A service is a plain object. Look it up at each use, or {@link #watch} it: one that is kept can outlive its mod,
 * and keeps that mod in memory.
 */
public interface Services {
    /** Offers a service while this mod is enabled. */
    <T> Registration provide(Class<T> type, T service);

    /** The first service of exactly that type, in the load order of the mods. Takes no lock. */
    <T> Optional<T> find(Class<T> type);

    /** All services of exactly that type, in the load order of the mods. */
    <T> List<T> all(Class<T> type);

    /**
     * Reports each service of that type as it is added and removed, those already there included. Each {@code added} is
     * followed by one {@code removed}: before the provider's {@code onDisable}, or when the watch closes. Calls come
     * one at a time, on the thread that made the change; what they throw is logged.
     */
    <T> Registration watch(Class<T> type, Consumer<? super T> added, Consumer<? super T> removed);
}
