import org.jspecify.annotations.NullMarked;

/** Builds real mods into a temporary home, for this project's own tests. */
@NullMarked
module dev.lamella.testkit {
    requires com.google.gson;
    requires dev.lamella.api;
    requires static org.jspecify;

    exports dev.lamella.testkit;
}
