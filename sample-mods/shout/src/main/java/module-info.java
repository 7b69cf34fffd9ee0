import org.jspecify.annotations.NullMarked;

/** It needs no entry: the provides clause is a service for as long as the mod is enabled. */
@NullMarked
module dev.lamella.sample.shout {
    requires dev.lamella.sample.host;
    requires static org.jspecify;

    provides dev.lamella.sample.host.api.Filter with
            dev.lamella.sample.shout.Shout;
}
