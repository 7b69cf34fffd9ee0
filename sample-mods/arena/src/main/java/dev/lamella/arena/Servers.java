package dev.lamella.arena;

import dev.lamella.engine.App;
import dev.lamella.engine.Network;
import java.util.List;

/** Who plays which part. Without apps of these types, a server is its own gate and its own map. */
public final class Servers {
    private Servers() {}

    /** The server that the clients connect to. */
    public static App gate(Network network) {
        return network.apps("gate").stream().findFirst().orElse(network.self());
    }

    /** The maps, from west to east. */
    public static List<App> maps(Network network) {
        return network.apps("map").isEmpty() ? List.of(network.self()) : network.apps("map");
    }
}
