package dev.lamella.engine.net;

/** What the other end of a connection is to this process. */
enum PeerKind {
    CLIENT,
    /** The server of which this process is a client. */
    OWN_SERVER,
    /** A server, as this process is. */
    OTHER_SERVER
}
