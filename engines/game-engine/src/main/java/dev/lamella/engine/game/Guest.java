package dev.lamella.engine.game;

import dev.lamella.api.ModContext;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.Declarations;
import java.util.Optional;

/**
 * One enable of a mod that depends on the engine.
 *
 * @param context absent in a simulation
 */
public record Guest(Owner owner, Declarations declared, Optional<ModContext> context, Keeper keeper) {
    /** {@link ModContext#keep}, or what a simulation has for it. */
    public interface Keeper {
        <T> T keep(String key, T initial);
    }
}
