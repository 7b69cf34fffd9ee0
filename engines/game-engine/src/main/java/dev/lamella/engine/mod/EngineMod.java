package dev.lamella.engine.mod;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.engine.entity.Parking;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The engine's entry. Each enable is a new game, with the entities of the one before. */
public final class EngineMod implements ModEntry {
    private @Nullable Running running;
    private @Nullable Parking entities;

    /** For the runtime. */
    public EngineMod() {}

    @Override
    public void onEnable(ModContext mod) {
        running = mod.own(new Running(mod, entities));
        entities = running.entities();
        running.offer();
    }

    /** By now the mods that were enabled together with the engine have all been registered. */
    @Override
    public void onReady(ModContext mod) {
        Objects.requireNonNull(running).begin();
    }

    @Override
    public void onDisable(ModContext mod) {
        running = null;
    }
}
