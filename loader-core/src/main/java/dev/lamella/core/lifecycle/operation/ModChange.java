package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import dev.lamella.core.support.text.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that an operation has done to one mod. A version is text, and empty where a mod has none. */
public sealed interface ModChange {
    String mod();

    /** A change of the mod's state. {@code previous} is the version that a reload has replaced. */
    record State(Kind kind, String mod, String previous, String version) implements ModChange {
        public enum Kind {
            LOADED,
            RELOADED,
            /** From the code that it had, because it is bound to a mod that was reloaded. */
            RESTARTED,
            ENABLED,
            DISABLED,
            REACTIVATED,
            UNLOADED,
            /** It had the state that was asked for. */
            UNCHANGED,
            /** For later starts too. */
            SWITCHED_OFF,
            /** For the next start only. */
            SWITCHED_ON,
            STILL_DISABLED,
            STILL_SWITCHED_OFF,
            /** It is a preload mod, so its new files do not run yet. */
            AWAITS_RESTART
        }

        static State of(Kind kind, Manifest mod) {
            return new State(kind, mod.name(), "", Text.version(mod));
        }
    }

    /**
     * A change of the mod's files. Paths are as messages give them.
     *
     * @param previous the version that was there; {@code null} if no mod was
     * @param place where the mod lies now, or after a remove its folder if that has stayed; else empty
     * @param kept the new name of each of the user's files that had to give way
     * @param edits the edited files that have stayed in place of the package's
     */
    record Files(
            Action action,
            String mod,
            @Nullable String previous,
            String version,
            String place,
            Map<String, String> kept,
            List<String> edits)
            implements ModChange {
        public enum Action {
            INSTALLED,
            ROLLED_BACK,
            REMOVED,
            /** Removed by dropping the link that it was. */
            UNLINKED
        }
    }

    /** A failure after the operation was committed, which undoes nothing. */
    record Warning(String mod, String message) implements ModChange {}
}
