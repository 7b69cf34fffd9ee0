package dev.lamella.core.lifecycle;

import java.nio.file.Path;

/** Tells cheaply whether the root may hold a second copy of a loaded mod, such as a new jar beside the old one. */
final class RootChanges {
    private final Path root;
    private final Roster roster;

    RootChanges(Path root, Roster roster) {
        this.root = root;
        this.roster = roster;
    }

    /** Whether the root has a jar or a folder that is not a loaded mod's. */
    boolean hasNewcomers() {
        String[] names = root.toFile().list();
        int entries = 0;
        for (String name : names == null ? new String[0] : names) {
            entries += name.startsWith(".") ? 0 : 1;
        }
        return entries != roster.linked().size();
    }
}
