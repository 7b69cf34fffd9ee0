package dev.lamella.stress.files;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A home as it should be.
 *
 * @param versions each mod's current version, and then its earlier ones, newest first
 * @param leftovers of each removed mod, the shipped files that stayed because they were edited
 */
record Model(Tree tree, Map<Mod, List<ModVersion>> versions, Map<Mod, ModVersion> leftovers) {
    static Model empty() {
        var tree = new Tree();
        tree.put(Tree.MODS, Node.FOLDER);
        return new Model(tree, Map.of(), Map.of());
    }

    Model after(Step.FileChange change) {
        Tree changed = tree.copy();
        change.applyTo(changed);
        return with(changed);
    }

    Model after(Step.CopyIn step) {
        Tree changed = tree.copy();
        step.release().files().forEach(changed::put);
        var more = new HashMap<>(versions);
        more.put(step.release().mod(), List.of(ModVersion.of(step.release(), false)));
        return new Model(changed, more, leftovers);
    }

    Model with(Tree other) {
        return new Model(other, versions, leftovers);
    }

    /** The version that each mod should run in, by its name. */
    Map<String, String> running() {
        Map<String, String> running = new TreeMap<>();
        versions.forEach((mod, list) -> running.put(mod.name(), list.get(0).number()));
        return running;
    }
}
