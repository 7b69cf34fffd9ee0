package dev.lamella.api;

/**
 * Identifies the current game world, local or on a remote server, which determines each mod's
 * {@link Mod#worldDataDir()}.
 */
public sealed interface World {
    /**
     * A local world, in {@code worlds/<name>/} under the runtime's home directory.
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
