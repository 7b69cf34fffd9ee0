package dev.lamella.stress.files;

import java.util.Map;

/**
 * A version of a mod, as the model knows it.
 *
 * @param shipped what its package brought, without the seeds
 * @param recorded false for a mod that was copied in by hand
 * @param files what installing it puts on disk: for an earlier version, the files as they were, edits included
 */
record ModVersion(String number, Map<String, Node> shipped, boolean recorded, Map<String, Node> files) {
    static final ModVersion ABSENT = new ModVersion("", Map.of(), true, Map.of());

    static ModVersion of(Release release, boolean recorded) {
        Mod mod = release.mod();
        Map<String, Node> shipped = release.files();
        shipped.keySet()
                .removeIf(path ->
                        recorded ? mod.isSeed(path) : !mod.isFoundBy(path) && !path.equals(mod.path(Mod.ENTRY)));
        return new ModVersion(release.version(), shipped, recorded, shipped);
    }
}
