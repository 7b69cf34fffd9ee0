package dev.lamella.stress.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Works out what a command that succeeds does to the files. It uses nothing of the core. */
final class Rules {
    private static final int EARLIER_VERSIONS = 3;
    /** Equal to no file, so that whatever is there counts as edited. */
    private static final Node UNKNOWN = Node.file("unknown");
    /** An edit that an install left where it was, and that a rollback leaves too, with whatever has become of it. */
    private static final Node IN_PLACE = Node.file("in place");

    /**
     * What a command should do.
     *
     * @param refusals why it must be refused; if there is a reason, {@code after} means nothing
     * @param shipped the paths that an old or a new version ships
     * @param kept the new names of the user's files that gave way
     * @param seeds what was written under {@code config/} and {@code data/}
     */
    record Prediction(
            Model after, List<String> refusals, Set<String> shipped, List<String> kept, Map<String, Node> seeds) {}

    private final Tree tree;
    private final Map<Mod, List<ModVersion>> versions;
    private final Map<Mod, ModVersion> leftovers;
    private final List<String> refusals = new ArrayList<>();
    private final Set<String> paths = new HashSet<>();
    private final List<String> kept = new ArrayList<>();
    private final Map<String, Node> seeds = new HashMap<>();

    private Rules(Model before) {
        tree = before.tree().copy();
        versions = new HashMap<>(before.versions());
        leftovers = new HashMap<>(before.leftovers());
    }

    static Prediction predict(Model before, Step.Command command) {
        var rules = new Rules(before);
        switch (command.verb()) {
            case INSTALL -> command.releases().forEach(rules::install);
            case REMOVE -> command.mods().forEach(rules::remove);
            case ROLLBACK -> command.mods().forEach(rules::rollback);
        }
        return new Prediction(
                new Model(rules.tree, rules.versions, rules.leftovers),
                rules.refusals,
                rules.paths,
                rules.kept,
                rules.seeds);
    }

    private void install(Release release) {
        Mod mod = release.mod();
        List<ModVersion> known = new ArrayList<>(versions.getOrDefault(mod, List.of()));
        ModVersion next = ModVersion.of(release, true);
        boolean update = !known.isEmpty();
        int keptBefore = kept.size();
        ModVersion old =
                replace(mod, update ? known.remove(0) : leftovers.getOrDefault(mod, ModVersion.ABSENT), next, true);
        if (update && (!old.shipped().equals(next.shipped()) || kept.size() > keptBefore)) {
            known.add(0, old);
        }
        known.add(0, next);
        versions.put(mod, known.subList(0, Math.min(known.size(), 1 + Math.max(EARLIER_VERSIONS, 1 + unproven(mod)))));
        release.files().forEach((path, node) -> {
            if (mod.isSeed(path) && tree.isFree(path)) {
                tree.put(path, node);
                seeds.put(tree.resolve(path), node);
            }
        });
    }

    /** How many of the mod's installs are still on probation, each of which needs the version before it. */
    private int unproven(Mod mod) {
        Node list = tree.get(Tree.RECORDS + "/.probation");
        return list == null
                ? 0
                : (int) list.content()
                        .lines()
                        .filter(line -> line.contains('"' + mod.name() + '"'))
                        .count();
    }

    private void rollback(Mod mod) {
        List<ModVersion> known = versions.getOrDefault(mod, List.of());
        if (known.size() < 2) {
            refusals.add(mod.name() + " has no earlier version");
        } else {
            replace(mod, known.get(0), known.get(1), false);
            versions.put(mod, known.subList(1, known.size()));
        }
    }

    private void remove(Mod mod) {
        List<ModVersion> known = versions.remove(mod);
        if (known == null) {
            refusals.add(mod.name() + " is not installed");
        } else if (tree.isBehindLink(mod.path(Mod.MANIFEST))) {
            tree.delete(mod.folder());
            leftovers.remove(mod);
        } else {
            Map<String, Node> shipped = shipped(mod, known.get(0));
            if (tree.get(mod.jar()) != null && !tree.get(mod.jar()).isFile()) {
                tree.delete(mod.jar());
            }
            shipped.forEach((path, original) -> {
                if (!tree.isBehindLink(path)) {
                    drop(path, original, mod.isFoundBy(path));
                }
            });
            shipped.keySet().removeIf(path -> tree.isBehindLink(path) || !isFileOrLink(path));
            leftovers.put(mod, new ModVersion("", shipped, true, Map.of()));
        }
    }

    /** Returns the old version with its files as they were, for a later rollback. */
    private ModVersion replace(Mod mod, ModVersion old, ModVersion next, boolean installing) {
        requireNoLinkAbove(mod.path(Mod.MANIFEST));
        Map<String, Node> shipped = shipped(mod, old);
        Set<String> either = new HashSet<>(shipped.keySet());
        either.addAll(next.files().keySet());
        paths.addAll(either);
        Map<String, Node> onDisk = new TreeMap<>();
        either.stream().filter(this::isFileOrLink).forEach(path -> onDisk.put(path, tree.get(path)));

        shipped.forEach((path, original) -> {
            if (!next.files().containsKey(path)) {
                drop(path, original, mod.isFoundBy(path) || mod.isLibrary(path));
            }
        });
        next.files().forEach((path, node) -> {
            boolean samePackageCopy =
                    next.shipped().getOrDefault(path, IN_PLACE).equals(shipped.get(path))
                            && !UNKNOWN.equals(shipped.get(path));
            if (installing && path.equals(mod.jar()) && old.number().equals(next.number())) {
                // Installing a version again brings its own entry back. No history edits a folder mod's.
                write(path, null, node);
            } else if (!node.equals(IN_PLACE) && !(samePackageCopy && isFileOrLink(path))) {
                write(path, shipped.get(path), node);
            }
        });
        onDisk.replaceAll((path, node) -> node.equals(tree.get(path))
                        && !node.equals(shipped.get(path))
                        && !node.equals(next.files().get(path))
                ? IN_PLACE
                : node);
        // From now on there is a record of it, even if it was copied in by hand.
        return new ModVersion(old.number(), shipped, true, onDisk);
    }

    /** Without a record, the manifest and the entry count as shipped whatever they hold, and the libraries as edited. */
    private Map<String, Node> shipped(Mod mod, ModVersion version) {
        Map<String, Node> shipped = new TreeMap<>(version.shipped());
        if (!version.recorded()) {
            shipped.replaceAll((path, original) -> tree.get(path).isFile() ? tree.get(path) : UNKNOWN);
        }
        if (!version.recorded() && !shipped.containsKey(mod.jar())) {
            String lib = tree.resolve(mod.path("lib/"));
            tree.nodes().keySet().stream()
                    .filter(path -> path.startsWith(lib) && path.endsWith(".jar"))
                    .forEach(path -> shipped.put(mod.path("lib/") + path.substring(lib.length()), UNKNOWN));
        }
        return shipped;
    }

    private void drop(String path, Node original, boolean wouldBeLoaded) {
        if (original.equals(tree.get(path))) {
            requireNoLinkAbove(path);
            tree.delete(path);
        } else if (wouldBeLoaded && isFileOrLink(path)) {
            giveWay(path);
        }
    }

    private void write(String path, Node original, Node node) {
        if (isFileOrLink(path) && (node.equals(tree.get(path)) || node.equals(original))) {
            return;
        }
        requireNoLinkAbove(path);
        if (isFileOrLink(path) && !tree.get(path).equals(original)) {
            giveWay(path);
        }
        if (!tree.under(path).values().stream().allMatch(Node.FOLDER::equals)) {
            refusals.add(path + " is a folder with the user's files");
        }
        tree.fileAbove(path).ifPresent(this::giveWay);
        tree.delete(path);
        tree.put(path, node);
    }

    private void giveWay(String path) {
        requireNoLinkAbove(path);
        String name = path + ".kept";
        for (int i = 2; tree.get(name) != null; i++) {
            name = path + ".kept-" + i;
        }
        tree.put(name, tree.get(path));
        tree.delete(path);
        kept.add(name);
    }

    private void requireNoLinkAbove(String path) {
        if (tree.isBehindLink(path)) {
            refusals.add(path + " is behind a link");
        }
    }

    private boolean isFileOrLink(String path) {
        return tree.get(path) != null && !tree.get(path).equals(Node.FOLDER);
    }
}
