import org.jspecify.annotations.NullMarked;

/** The state of the arena game. It has no rules, so a match outlasts their reload. */
@NullMarked
module dev.lamella.arena {
    requires dev.lamella.engine;
    requires static org.jspecify;

    exports dev.lamella.arena;
}
