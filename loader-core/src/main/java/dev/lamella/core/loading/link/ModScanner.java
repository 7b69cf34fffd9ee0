package dev.lamella.core.loading.link;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.loading.layer.SnapshotFactory;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.ModsLock;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Creates a {@link ModScan} of one home for each operation. */
public final class ModScanner {
    private final Home home;
    private final ContentReader contents;
    private final ModFormats formats;
    private final SnapshotFactory snapshots;
    private final FileStamps stamps;
    private final ModsLock lock;

    public ModScanner(
            Home home,
            ContentReader contents,
            ModFormats formats,
            SnapshotFactory snapshots,
            FileStamps stamps,
            ModsLock lock) {
        this.lock = lock;
        this.home = home;
        this.contents = contents;
        this.formats = formats;
        this.snapshots = snapshots;
        this.stamps = stamps;
    }

    /** The manifest that a folder or an archive has now; {@code null} if it has none that makes sense. */
    public @Nullable Manifest manifestAt(Path location) throws IOException {
        return formats.manifestAt(location);
    }

    /** Whoever loads mods from a scan must have this lock. */
    public ModsLock.Held lockForReading() throws BadInput {
        return lock.forReading();
    }

    public ModsLock.Held lockForChange() throws BadInput, IOException {
        return lock.forChange();
    }

    /** For one operation. */
    public Discovery discovery() {
        return new Discovery(contents, formats);
    }

    /** {@code loaded} is a live view of the loaded mods. */
    public ModScan begin(Map<String, LinkedMod> loaded) {
        return new ModScan(home, discovery(), snapshots, stamps, lock, loaded);
    }
}
