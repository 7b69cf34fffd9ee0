package dev.lamella.engine;

import java.util.List;
import java.util.Optional;

/** The processes of the start configuration, and the connections to them. A host is its own server and client. */
public interface Network {
    /** This process: the app that {@code --set app=ID} picked, or else app 1 without an address. */
    App self();

    /** The app with that id. */
    Optional<App> app(int id);

    /** The apps of a type, in any letter case. */
    List<App> apps(String type);

    /** The server, while this process is connected to it as a client. */
    Optional<Peer> server();

    /** The clients that are connected to this process. */
    List<Peer> clients();
}
