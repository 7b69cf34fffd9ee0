package dev.lamella.engine;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The named stages that a game is in, several at once. The engine enters {@link #FRAMEWORK_READY}, {@link #GAME_READY}
 * and {@link #MAIN_MENU}. Unless {@code autoStart} is off, it then leaves the menu and enters {@link #SERVER_RUNNING},
 * {@link #CLIENT_RUNNING} or, on a host, both. A shutdown leaves them all, newest first.
 *
 * <p>A change begins after the current tick, and waits for earlier changes of the same procedure.
 */
public interface Procedures {
    /** Every object of the start-up batch has had its {@link Step#INIT}. */
    String FRAMEWORK_READY = "framework-ready";
    /** The game's content is loaded. */
    String GAME_READY = "game-ready";
    /** Nothing is being played yet. */
    String MAIN_MENU = "main-menu";
    /** The server plays. Once it is entered, clients can connect. */
    String SERVER_RUNNING = "server-running";
    /** The client plays. Once it is entered, it connects to its server. */
    String CLIENT_RUNNING = "client-running";

    /** The active procedures, in the order they were entered. */
    List<String> active();

    /**
     * Runs the {@link Initializer}s of a procedure that is not active, and makes it active. If one fails or times out,
     * the future fails with an {@link EngineException} that names it, and the procedure is not entered.
     */
    CompletableFuture<Void> enter(String procedure);

    /**
     * Runs the leaving {@link Initializer}s of an active procedure, and ends it. One that fails or times out fails the
     * future, but the others run and the procedure ends.
     */
    CompletableFuture<Void> leave(String procedure);
}
