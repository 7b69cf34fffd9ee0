package dev.lamella.engine;

/** What the engine tells the {@link Listen} methods of every manager. */
public sealed interface EngineEvent {
    /** The start-up batch is complete: its mods are registered and initialised. Also on the runtime's event bus. */
    record Registered() implements EngineEvent {}

    /** The listener's manager has run {@link Step#INIT} for the listener's batch. Each object hears it once. */
    record Initialized() implements EngineEvent {}

    /** {@link Procedures#GAME_READY} is active, with the listener's initializers done. Each object hears it once. */
    record Preloaded() implements EngineEvent {}

    /** A procedure has become active. */
    record Entered(String procedure) implements EngineEvent {}

    /** A procedure has ended. */
    record Left(String procedure) implements EngineEvent {}

    /** A client or the server can be called. */
    record Connected(Peer peer) implements EngineEvent {}

    /** A peer is lost, and its pending calls have failed. */
    record Disconnected(Peer peer) implements EngineEvent {}

    /** Another server can be called from now on. */
    record ServerConnected(Peer server) implements EngineEvent {}

    /** The connection to another server has ended. */
    record ServerDisconnected(Peer server) implements EngineEvent {}

    /** An entity that left this server has arrived, perhaps after its future has timed out, or after a restart. */
    record Moved(long oldId, long newId) implements EngineEvent {}
}
