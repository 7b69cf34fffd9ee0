package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModChange;
import dev.lamella.core.lifecycle.state.UndoLog;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.text.Rejection;
import java.util.List;
import java.util.Map;

/** The mods that run while their files are changed. The defaults are those of a stopped home. */
public interface RunningMods {
    RunningMods NONE = new RunningMods() {};

    /** A live view of the loaded mods. */
    default Map<String, LinkedMod> loaded() {
        return Map.of();
    }

    /** Whether a mod that is installed starts at once. */
    default boolean startsNow(Manifest mod) {
        return false;
    }

    /** Whether the mod is loaded and enabled. */
    default boolean isEnabled(String mod) {
        return false;
    }

    /** Changes the files, and starts the mods that {@linkplain #startsNow start at once}, taking them from the scan. */
    default List<ModChange> replace(List<Manifest> mods, ModScan scan, DiskChange change, boolean force)
            throws Rejection {
        UndoLog.applyAlone(change);
        return List.of();
    }

    /** Unloads those of the mods that are loaded, changes the files, and forgets the mods. */
    default List<ModChange> remove(List<String> mods, boolean cascade, DiskChange change) throws Rejection {
        UndoLog.applyAlone(change);
        return List.of();
    }
}
