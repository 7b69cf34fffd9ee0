package dev.lamella.api;

/** Where the game is being played, which decides each mod's {@link Mod#worldDataDir()}. */
public sealed interface World {
    /**
     * A world of this home, in {@code worlds/<name>/}.
     *
     * @param name any text that is safe as a folder name on Linux and Windows
     */
    record Local(String name) implements World {}

    /**
     * A client's view of a remote server, in {@code ll_data/<host>_<port>/}.
     *
     * @param host a host name or an address
     * @param port from 1 to 65535
     */
    record Remote(String host, int port) implements World {}
}
