import org.jspecify.annotations.NullMarked;

/** The application. Its mods read what it exports, and nothing else of it. */
@NullMarked
module dev.lamella.sample.host {
    requires dev.lamella.api;
    requires dev.lamella.core;
    requires static org.jspecify;

    exports dev.lamella.sample.host.api;
}
