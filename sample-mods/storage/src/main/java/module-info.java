import org.jspecify.annotations.NullMarked;

/** A library: it has no entry, and as a passive mod it loads only when another mod depends on it. */
@NullMarked
module dev.lamella.sample.storage {
    requires dev.lamella.api;
    requires static org.jspecify;

    exports dev.lamella.sample.storage;
}
