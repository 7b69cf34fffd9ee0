package dev.lamella.core.loading.layer;

import java.util.Set;

/**
 * Packages that a mod gives to the mods bound to it.
 *
 * @param module the name under which they may be required
 * @param from the mod whose loader has them
 */
record ExportedPackages(String module, Kind kind, ModLayer from, Set<String> packages) {
    enum Kind {
        /** What an entry jar's {@code module-info} exports. */
        EXPORTS,
        /** All of a plain entry jar. */
        PLAIN,
        /** A jar in {@code lib/} that the entry says it {@code requires transitive}. */
        LIBRARY
    }
}
