import org.jspecify.annotations.NullMarked;

/** A page for the gateway. */
@NullMarked
module dev.lamella.sample.hello {
    requires dev.lamella.api;
    requires jdk.httpserver;
    requires static org.jspecify;

    provides dev.lamella.api.ModEntry with
            dev.lamella.sample.hello.Hello;
}
