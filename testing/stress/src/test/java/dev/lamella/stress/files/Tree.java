package dev.lamella.stress.files;

import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files, links and folders of the {@link Sandbox}, in memory, by their paths. */
record Tree(NavigableMap<String, Node> nodes) {
    static final String HOME = "home";
    static final String MODS = HOME + "/mods";
    static final String JOURNAL = MODS + "/.install";
    static final String RECORDS = MODS + "/.installed";
    /** Never read: the manual says that it is safe to delete, so nothing may depend on it. */
    static final String RUNTIME = HOME + "/.lamella";
    /** Where the user's links lead. */
    static final String OUTSIDE = "outside";

    Tree() {
        this(new TreeMap<>());
    }

    static Tree read(Path root) {
        var tree = new Tree();
        try {
            tree.read(root, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tree;
    }

    private void read(Path folder, String prefix) throws IOException {
        for (String name : folder.toFile().list()) {
            Path file = folder.resolve(name);
            var attributes = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if ((prefix + name).startsWith(JOURNAL + ".")) {
                // A lock file is empty, and to open it here would free this process's lock.
                continue;
            }
            if (attributes.isSymbolicLink()) {
                nodes.put(prefix + name, Node.link(Files.readSymbolicLink(file)));
            } else if (attributes.isRegularFile()) {
                nodes.put(prefix + name, Node.file(Files.readAllBytes(file)));
            } else if (!RUNTIME.equals(prefix + name)) {
                nodes.put(prefix + name, Node.FOLDER);
                read(file, prefix + name + "/");
            }
        }
    }

    /** Makes a folder hold just this tree. It touches only what differs, as most runs change little. */
    void writeTo(Path root) {
        if (Files.exists(root.resolve(RUNTIME))) {
            TestFiles.delete(root.resolve(RUNTIME));
        }
        Stream.of(".lock", ".jvm.lock")
                .map(end -> root.resolve(JOURNAL + end))
                .filter(Files::exists)
                .forEach(TestFiles::delete);
        NavigableMap<String, Node> present = read(root).nodes;
        try {
            for (var entry : present.descendingMap().entrySet()) {
                if (!entry.getValue().equals(nodes.get(entry.getKey()))) {
                    Files.delete(root.resolve(entry.getKey()));
                }
            }
            for (var entry : nodes.entrySet()) {
                Path file = root.resolve(entry.getKey());
                Node node = entry.getValue();
                if (!node.equals(present.get(entry.getKey()))) {
                    switch (node.kind()) {
                        case FOLDER -> Files.createDirectory(file);
                        case FILE -> Files.write(file, node.bytes());
                        case LINK -> Files.createSymbolicLink(file, Path.of(node.content()));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Tree copy() {
        return new Tree(new TreeMap<>(nodes));
    }

    /** What is at a path, or {@code null}. Like {@link #put}, it follows the links above the path but not one at it. */
    Node get(String path) {
        return nodes.get(resolve(path));
    }

    void put(String path, Node node) {
        String real = resolve(path);
        parents(real).forEach(parent -> nodes.putIfAbsent(parent, Node.FOLDER));
        nodes.put(real, node);
    }

    void delete(String path) {
        nodes.remove(path);
        under(path).clear();
    }

    /** A view of all that is in a folder, at any depth. */
    SortedMap<String, Node> under(String folder) {
        return nodes.subMap(folder + "/", folder + "/" + Character.MAX_VALUE);
    }

    /** The path with each link to a folder above it replaced by that folder. */
    String resolve(String path) {
        for (String parent : parents(path)) {
            Node node = nodes.get(parent);
            if (node != null && node.isLink()) {
                String target = Path.of(parent)
                        .resolveSibling(node.content())
                        .normalize()
                        .toString();
                if (Node.FOLDER.equals(nodes.get(target))) {
                    return resolve(target + path.substring(parent.length()));
                }
            }
        }
        return path;
    }

    boolean isBehindLink(String path) {
        return !resolve(path).equals(path);
    }

    /** The file that stands where this path needs a folder. */
    Optional<String> fileAbove(String path) {
        return parents(resolve(path)).stream()
                .filter(parent -> !nodes.getOrDefault(parent, Node.FOLDER).equals(Node.FOLDER))
                .findFirst();
    }

    boolean isFree(String path) {
        return get(path) == null && fileAbove(path).isEmpty();
    }

    /** The files and links, without those in Lamella's own folders. */
    SortedMap<String, Node> visible() {
        Tree visible = copy();
        visible.delete(JOURNAL);
        visible.delete(RECORDS);
        visible.nodes.values().removeIf(Node.FOLDER::equals);
        return visible.nodes;
    }

    private static List<String> parents(String path) {
        List<String> parents = new ArrayList<>();
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            parents.add(path.substring(0, slash));
        }
        return parents;
    }
}
