package dev.lamella.core.loading.link;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.loading.layer.SnapshotFactory;
import dev.lamella.core.support.home.Home;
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

    public ModScanner(
            Home home, ContentReader contents, ModFormats formats, SnapshotFactory snapshots, FileStamps stamps) {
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

    /** For one operation. */
    public Discovery discovery() {
        return new Discovery(contents, formats);
    }

    /** {@code loaded} is a live view of the loaded mods. */
    public ModScan begin(Map<String, LinkedMod> loaded) {
        return new ModScan(home, discovery(), snapshots, stamps, loaded);
    }
}
