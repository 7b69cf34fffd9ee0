package dev.lamella.core.support.home;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files in some files and folders. A link that leads out of them is followed. A link that stays among them is only noted, since a
 * package manager such as pnpm makes many, and some in circles.
 */
public final class LinkedFiles {
    private final List<Path> tops;
    private final List<Path> files = new ArrayList<>();
    private final Map<Path, Path> links = new LinkedHashMap<>();
    /** The real paths behind the links that are being followed. */
    private final Deque<Path> followed = new ArrayDeque<>();

    public LinkedFiles(List<Path> tops) throws IOException {
        this.tops = tops;
        for (Path top : tops) {
            add(top);
        }
    }

    public List<Path> files() {
        return files;
    }

    /** Each link that stays inside, with the path that it leads to. */
    public Map<Path, Path> links() {
        return links;
    }

    private void add(Path path) throws IOException {
        if (Files.isRegularFile(path)) {
            files.add(path);
        } else if (Files.isDirectory(path)) {
            for (Path child : FileTrees.list(path)) {
                if (!Files.isSymbolicLink(child)) {
                    add(child);
                } else if (Files.exists(child)) {
                    addLink(child, child.toRealPath());
                }
            }
        }
    }

    private void addLink(Path link, Path real) throws IOException {
        Optional<Path> inside = inside(real);
        if (inside.isPresent()) {
            links.put(link, inside.get());
        } else if (followed.contains(real)) {
            throw new FileSystemLoopException(link.toString());
        } else {
            followed.push(real);
            add(link);
            followed.pop();
        }
    }

    private Optional<Path> inside(Path real) throws IOException {
        for (Path top : tops) {
            if (Files.exists(top) && real.startsWith(top.toRealPath())) {
                return Optional.of(top.resolve(top.toRealPath().relativize(real)));
            }
        }
        return Optional.empty();
    }
}
