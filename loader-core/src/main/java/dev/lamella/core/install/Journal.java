package dev.lamella.core.install;

import com.google.gson.Gson;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.home.FileTrees;
import dev.lamella.core.home.Home;
import dev.lamella.core.home.Scratch;
import dev.lamella.core.json.Fields;
import dev.lamella.core.json.Json;
import dev.lamella.core.lifecycle.DiskChange;
import dev.lamella.core.text.BadInput;
import dev.lamella.core.text.Causes;
import dev.lamella.core.text.FolderNames;
import dev.lamella.core.text.Log;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A series of renames inside the root that counts only once it is committed. The series is on disk before its first
 * rename, so whoever next locks the home can undo one that was cut short. It lies in the root, not in {@code .lamella/},
 * which may be deleted or be on another file system.
 */
public final class Journal implements DiskChange, AutoCloseable {
    private static final String FOLDER = ".install";
    private static final String FILE = "journal.json";

    private final Home home;
    private final Path dir;
    private final List<Path> sources = new ArrayList<>();
    private final List<Path> targets = new ArrayList<>();
    private String mod = "";

    private Journal(Home home) {
        this.home = home;
        this.dir = home.root().resolve(FOLDER);
    }

    static Journal begin(Home home) throws IOException, BadInput {
        recover(home);
        var journal = new Journal(home);
        FileTrees.folder(home.root());
        Files.createDirectories(journal.dir.resolve("old"));
        return journal;
    }

    /** Whether an installation was cut short, and the next start will undo it. */
    public static boolean isPending(Home home) {
        return Files.exists(home.root().resolve(FOLDER).resolve(FILE));
    }

    /** Undoes an installation that was cut short. The home must be locked. */
    public static void recover(Home home) throws BadInput {
        var journal = new Journal(home);
        if (!Files.isDirectory(journal.dir)) {
            return;
        }
        try {
            if (isPending(home)) {
                journal.read();
                journal.moveBack();
                Log.CORE.warn("An install or a remove was cut short, and has been undone.");
            }
            FileTrees.delete(journal.dir);
        } catch (IOException e) {
            throw new BadInput("An install that was cut short cannot be undone from " + home.label(journal.dir) + ": "
                    + Causes.reason(e) + ".");
        }
    }

    /** Where the new files are put together. */
    Path staging() {
        return dir.resolve("new");
    }

    /** Names the mod that the problems of this change are listed under. */
    void concerns(String name) {
        mod = name;
    }

    void displace(Path path) {
        move(path, dir.resolve("old").resolve(sources.size() + "-" + FileTrees.name(path)));
    }

    void move(Path source, Path target) {
        sources.add(source);
        targets.add(target);
    }

    @Override
    public void apply() throws Rejection {
        try {
            for (Path file : Files.exists(staging()) ? FileTrees.files(staging()) : List.<Path>of()) {
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
            FileTrees.writeWhole(
                    dir.resolve(FILE), new Gson().toJson(Map.of("from", relative(sources), "to", relative(targets))));
            for (int i = 0; i < sources.size(); i++) {
                rename(sources.get(i), targets.get(i));
            }
        } catch (IOException e) {
            undo();
            throw new Rejection(
                    mod,
                    Code.REFUSED,
                    "The files of " + mod + " cannot be changed: " + Causes.reason(e) + ". They are as they were.");
        }
    }

    @Override
    public void undo() throws Rejection {
        try {
            moveBack();
        } catch (IOException e) {
            throw new Rejection(
                    mod,
                    Code.ROLLBACK_FAILED,
                    "its old files are still in " + home.label(dir) + " (" + Causes.reason(e)
                            + "). The next start puts them back.");
        }
    }

    /** Safe at any point of the series, and of itself: a rename has happened if only its target is there. */
    private void moveBack() throws IOException {
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (exists(targets.get(i)) && !exists(sources.get(i))) {
                rename(targets.get(i), sources.get(i));
            }
        }
        Files.deleteIfExists(dir.resolve(FILE));
    }

    /** Makes the change final. What it displaced is kept, until the mod's next change, in case it was more than code. */
    void commit() throws IOException {
        Files.delete(dir.resolve(FILE));
        try {
            Path kept = FileTrees.folder(home.own().resolve("replaced")).resolve(mod);
            FileTrees.delete(kept);
            Files.move(dir.resolve("old"), kept);
        } catch (IOException e) {
            Log.CORE.debug("The old files of {} are not kept: {}", mod, Causes.reason(e));
        }
    }

    private static void rename(Path path, Path newPath) throws IOException {
        if (exists(newPath)) {
            throw new FileAlreadyExistsException(newPath.toString());
        }
        FileTrees.folder(Objects.requireNonNull(newPath.getParent()));
        Files.move(path, newPath, StandardCopyOption.ATOMIC_MOVE);
    }

    private static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    private List<String> relative(List<Path> paths) {
        return paths.stream()
                .map(path -> home.root().relativize(path).toString())
                .toList();
    }

    private void read() throws BadInput {
        String label = home.label(dir.resolve(FILE));
        var fields =
                new Fields(Json.object(dir.resolve(FILE), label), List.of("from", "to"), label, "", new ArrayList<>());
        for (int i = 0;
                i < Math.min(fields.list("from").size(), fields.list("to").size());
                i++) {
            move(path(fields, "from", i), path(fields, "to", i));
        }
    }

    private Path path(Fields fields, String key, int index) throws BadInput {
        Path path = FolderNames.resolve(
                        home.root(), fields.asText(key, fields.list(key).get(index)))
                .normalize();
        if (!path.startsWith(home.root())) {
            throw fields.wrong(key, "leads out of the mods folder.");
        }
        return path;
    }

    /** Clears the staging area, unless it holds old files that are yet to be put back. */
    @Override
    public void close() {
        if (!isPending(home)) {
            Scratch.discard(dir);
        }
    }
}
