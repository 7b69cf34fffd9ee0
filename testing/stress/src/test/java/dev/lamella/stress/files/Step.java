package dev.lamella.stress.files;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** One thing that a user does to a home. A change to the files that does not fit what is there does nothing. */
sealed interface Step {
    enum Verb {
        INSTALL,
        REMOVE,
        ROLLBACK
    }

    /**
     * A command, in a running home or a stopped one.
     *
     * @param releases what {@code install} is given, one for each mod
     * @param failing the mods whose new code throws in {@code onEnable}, after its writes
     */
    record Command(
            Verb verb, List<Mod> mods, List<Release> releases, boolean running, List<Write> writes, List<Mod> failing)
            implements Step {
        static Command offlineRollback(Mod mod) {
            return new Command(Verb.ROLLBACK, List.of(mod), List.of(), false, List.of(), List.of());
        }

        String word() {
            return verb.name().toLowerCase(Locale.ROOT);
        }

        @Override
        public String toString() {
            var text = new StringBuilder(running ? "running: " : "stopped: ").append(word());
            text.append(' ')
                    .append(releases.isEmpty() ? mods.stream().map(Mod::name).toList() : releases);
            writes.forEach(write -> text.append("; ").append(write));
            failing.forEach(
                    mod -> text.append("; new code of ").append(mod.name()).append(" throws"));
            return text.toString();
        }
    }

    /** Copies a mod in by hand, so that it has no record. */
    record CopyIn(Release release) implements Step {}

    /** A change that the user makes to the files. */
    sealed interface FileChange extends Step {
        void applyTo(Tree tree);
    }

    record Add(String path, Node content) implements FileChange {
        @Override
        public void applyTo(Tree tree) {
            if (tree.isFree(path)) {
                tree.put(path, content);
            }
        }
    }

    /** Changes a file so that a jar or a manifest still works. */
    record Edit(String path, int number) implements FileChange {
        @Override
        public void applyTo(Tree tree) {
            Node node = tree.get(path);
            if (node != null && node.isFile()) {
                tree.put(
                        path,
                        path.endsWith(".jar")
                                ? node.zippedWith(Map.of("edit-" + number, Node.file("")))
                                : Node.file(node.content() + " /* edit " + number + " */"));
            }
        }
    }

    /** Moves a file or a folder out of the home and leaves a link to it, provided that something is at {@code ifThere}. */
    record Link(String path, String ifThere, int number) implements FileChange {
        @Override
        public void applyTo(Tree tree) {
            if (tree.get(ifThere) == null
                    || tree.isBehindLink(ifThere)
                    || tree.get(path).isLink()) {
                return;
            }
            // As deep as before, so that the relative links inside still lead somewhere.
            String target = Tree.OUTSIDE + "/" + number + path.substring(Tree.MODS.length());
            tree.put(target, tree.get(path));
            new TreeMap<>(tree.under(path))
                    .forEach((inside, node) -> tree.put(target + inside.substring(path.length()), node));
            tree.delete(path);
            tree.put(path, Node.link(Path.of(path).getParent().relativize(Path.of(target))));
        }
    }
}
