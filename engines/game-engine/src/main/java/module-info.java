import org.jspecify.annotations.NullMarked;

/** A game framework. Start at {@link dev.lamella.engine.Subsystem}. */
@NullMarked
module dev.lamella.engine {
    requires transitive dev.lamella.api;
    requires com.google.gson;
    requires static org.jspecify;

    exports dev.lamella.engine;
    exports dev.lamella.engine.testing;

    provides dev.lamella.api.ModEntry with
            dev.lamella.engine.mod.EngineMod;
}
