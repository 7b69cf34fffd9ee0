import org.jspecify.annotations.NullMarked;

/** An HTTP port on loopback that serves the handlers of other mods. */
@NullMarked
module dev.lamella.sample.gateway {
    requires dev.lamella.api;
    requires jdk.httpserver;
    requires static org.jspecify;

    provides dev.lamella.api.ModEntry with
            dev.lamella.sample.gateway.Gateway;
}
