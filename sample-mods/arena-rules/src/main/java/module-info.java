import org.jspecify.annotations.NullMarked;

/** The rules of the arena game. They keep no state of their own. */
@NullMarked
module dev.lamella.arena.rules {
    requires dev.lamella.arena;
    requires dev.lamella.engine;
    requires static org.jspecify;
}
