package dev.lamella.core;

import dev.lamella.api.Commands;
import dev.lamella.api.Events;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.Mods;
import dev.lamella.api.Reply;
import dev.lamella.api.Services;
import dev.lamella.api.Version;
import dev.lamella.core.lifecycle.adapter.ScopeApi;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.Shutdown;
import dev.lamella.core.operator.console.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running mod runtime, inside a host application.
 *
 * <p>It starts no console, installs no log back end and never exits the JVM. Several can live in one JVM, each in a
 * home of its own, without affecting each other. Every method is safe from any thread. What the host registers lasts
 * until {@link #close}.
 */
public final class Lamella implements AutoCloseable {
    /** The runtime's name in relations, and as the owner of its commands. */
    static final String NAME = "lamella";

    private static final Version VERSION = new Version(0, 3, 0, List.of(), "");

    private final ScopeApi api;
    private final Console console;
    private final ModQueries queries;
    private final Shutdown shutdown;
    private final AtomicReference<@Nullable Runnable> startup;

    Lamella(ScopeApi api, Console console, ModQueries queries, Shutdown shutdown, Runnable startup) {
        this.startup = new AtomicReference<>(startup);
        this.api = api;
        this.console = console;
        this.queries = queries;
        this.shutdown = shutdown;
    }

    /** Returns a builder for a runtime in this home, which must exist. */
    public static LamellaBuilder at(Path home) {
        return new LamellaBuilder(home);
    }

    /** Lamella's own version. */
    public static Version version() {
        return VERSION;
    }

    /**
     * Starts the mods of a runtime that {@link LamellaBuilder#open} has returned, and returns when they run. If that
     * throws, the runtime is closed.
     *
     * @throws IllegalStateException if it has been started before
     */
    public Lamella start() {
        Runnable start = startup.getAndSet(null);
        if (start == null) {
            throw new IllegalStateException("This runtime has been started before.");
        }
        try {
            start.run();
            return this;
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** The mods, and the operations on them. */
    public Mods mods() {
        return api.mods();
    }

    /** The mods' services. The host's own come before them. */
    public Services services() {
        return api.services();
    }

    /** The event bus. */
    public Events events() {
        return api.events();
    }

    /** The runtime's and the mods' commands, to which the host may add its own. */
    public Commands commands() {
        return api.commands();
    }

    /** The platform, the options and the world. */
    public ModRuntime runtime() {
        return api.runtime();
    }

    /**
     * Runs a line for a console. Unlike {@link Commands#execute}, this method waits for a mod's command only until the
     * time-out. It runs the command on a runtime thread, where a thread-local cannot keep a mod in memory.
     */
    public Reply console(String line) {
        return console(line, "the console");
    }

    /** As {@link #console(String)}. The log says that an operation was asked for by {@code requester}. */
    public Reply console(String line, String requester) {
        return console(line, requester, progress -> {});
    }

    /** As {@link #console(String, String)}. Until it returns, {@code progress} gets each line of a command's progress, on any thread. */
    public Reply console(String line, String requester, Consumer<String> progress) {
        return console.execute(line, requester, progress);
    }

    /**
     * Returns a console line in a form that is safe to echo or to store, with {@code ***} in place of anything that may
     * be a secret setting or argument.
     */
    public String withoutSecrets(String line) {
        return console.withoutSecrets(line);
    }

    /**
     * Returns a text with {@code ***} in place of the secret settings of this mod and of the other mods. A log back end
     * passes the mod's lines through this method.
     */
    public String withoutSecrets(String mod, String text) {
        return queries.withoutSecrets(mod, text);
    }

    /**
     * Returns the completions that may follow these words at a console and that start with {@code begun}: command
     * names, values, flags and files.
     */
    public List<String> complete(List<String> wordsBefore, String begun) {
        return console.complete(wordsBefore, begun);
    }

    /** Waits until a shutdown, begun by anybody, is complete. An interrupt does not end the wait. */
    public void awaitClosed() {
        shutdown.await();
    }

    /**
     * Disables and unloads all mods, whatever they refuse or throw, frees the home and ends the runtime's threads. Each
     * callback may take up to the time-out. In a callback this only begins the shutdown. A second call just waits.
     */
    @Override
    public void close() {
        shutdown.begin();
        shutdown.await();
    }
}
