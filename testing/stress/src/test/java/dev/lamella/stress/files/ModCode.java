package dev.lamella.stress.files;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.testkit.TestFiles;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** The callbacks of all mods in one runtime. During a command they do what it says, and note what they really did. */
final class ModCode implements ModEntry {
    private final List<Write> writes = new CopyOnWriteArrayList<>();
    private volatile Step.Command command;
    private volatile Map<String, String> oldVersions = Map.of();
    private volatile boolean threw;

    void begin(Step.Command command, Map<String, String> oldVersions) {
        this.oldVersions = oldVersions;
        this.command = command;
    }

    void end() {
        command = null;
    }

    List<Write> writes() {
        return List.copyOf(writes);
    }

    boolean threw() {
        return threw;
    }

    @Override
    public void onEnable(ModContext mod) throws IOException {
        if (command != null && isNew(mod)) {
            write(mod, true);
            if (command.failing().stream().anyMatch(failing -> failing.name().equals(mod.name()))) {
                threw = true;
                throw new IllegalStateException("The new code fails");
            }
        }
    }

    @Override
    public void onDisable(ModContext mod) throws IOException {
        if (command != null && !isNew(mod)) {
            write(mod, false);
        }
    }

    private boolean isNew(ModContext mod) {
        return !mod.manifest().version().orElseThrow().toString().equals(oldVersions.get(mod.name()));
    }

    private void write(ModContext mod, boolean byNewCode) throws IOException {
        for (Write write : command.writes()) {
            // A File is on the plain file system, where nothing fails.
            File file = new File(mod.modDir().toFile(), write.inFolder());
            boolean due = switch (write.when()) {
                case ALWAYS -> true;
                case IF_ABSENT -> !file.exists();
                case IF_PRESENT -> file.isFile();
            };
            // Writing nothing through a link leaves Lamella to blame for any change behind one.
            boolean throughLink = !file.getCanonicalFile().equals(file);
            if (write.mod().name().equals(mod.name()) && write.byNewCode() == byNewCode && due && !throughLink) {
                TestFiles.write(file.toPath(), write.content().bytes());
                writes.add(write);
            }
        }
    }
}
