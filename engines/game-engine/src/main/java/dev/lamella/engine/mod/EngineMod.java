package dev.lamella.engine.mod;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The engine's entry. Each enable is a new game. */
public final class EngineMod implements ModEntry {
    private @Nullable Running running;

    /** For the runtime. */
    public EngineMod() {}

    @Override
    public void onEnable(ModContext mod) {
        running = mod.own(new Running(mod));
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
