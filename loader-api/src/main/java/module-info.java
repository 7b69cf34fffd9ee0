import org.jspecify.annotations.NullMarked;

/** What a mod compiles against. Start at {@link dev.lamella.api.ModEntry}. */
@NullMarked
module dev.lamella.api {
    requires transitive org.slf4j;
    requires static org.jspecify;

    exports dev.lamella.api;
}
