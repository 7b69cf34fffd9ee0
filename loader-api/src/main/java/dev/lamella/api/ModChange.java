package dev.lamella.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that an operation has done to one mod. A version is text, and empty where a mod has none. */
public sealed interface ModChange {
    /** The name of the mod. */
    String mod();

    /** A change of the mod's state. {@code previous} is the version that a reload has replaced. */
    record State(Kind kind, String mod, String previous, String version) implements ModChange {
        /** What has become of the mod. */
        public enum Kind {
            /** It has been loaded. */
            LOADED,
            /** It runs new code. */
            RELOADED,
            /** It has been started again from the code that it had, because it depends on a mod that was reloaded. */
            RESTARTED,
            /** It has been enabled. */
            ENABLED,
            /** It has been disabled. */
            DISABLED,
            /** It has been disabled and enabled again. */
            REACTIVATED,
            /** It has been unloaded. */
            UNLOADED,
            /** It had the state that was asked for. */
            UNCHANGED,
            /** It will not be loaded at later starts. */
            SWITCHED_OFF,
            /** It will be loaded at the next start, but does not run yet. */
            SWITCHED_ON,
            /** Its files have changed, but it stays disabled. */
            STILL_DISABLED,
            /** Its files have changed, but it stays switched off. */
            STILL_SWITCHED_OFF,
            /** It is a preload mod, so its new files do not run yet. */
            AWAITS_RESTART
        }

        /** A change that has not replaced a version. */
        public static State of(Kind kind, Manifest mod) {
            return new State(
                    kind, mod.name(), "", mod.version().map(Version::toString).orElse(""));
        }
    }

    /**
     * A change of the mod's files. Paths are as messages give them.
     *
     * @param previous the version that was there; {@code null} if no mod was
     * @param place where the mod lies now, or after a remove, the mod's folder if it still exists; otherwise empty
     * @param kept the new name of each of the user's files that had to be moved aside
     * @param edits the edited files that were kept instead of the package's versions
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
        /** Copies the map and the list. */
        public Files {
            kept = Collections.unmodifiableMap(new LinkedHashMap<>(kept));
            edits = List.copyOf(edits);
        }

        /** What has been done to the files. */
        public enum Action {
            /** A package has been installed. */
            INSTALLED,
            /** The version before the last install is back. */
            ROLLED_BACK,
            /** What its package had installed has been deleted. */
            REMOVED,
            /** The mod was a symbolic link, and only that link has been deleted. */
            UNLINKED
        }
    }

    /** A failure after the operation was committed, which undoes nothing. */
    record Warning(String mod, String message) implements ModChange {}
}
