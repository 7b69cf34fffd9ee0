package dev.lamella.core.loading.link;

import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.layer.SnapshotFactory;
import dev.lamella.core.support.home.Home;
import java.util.Map;

/** Creates a {@link ModScan} of one home for each operation. */
public final class ModScanner {
    private final Home home;
    private final ContentReader contents;
    private final SnapshotFactory snapshots;
    private final FileStamps stamps;

    public ModScanner(Home home, ContentReader contents, SnapshotFactory snapshots, FileStamps stamps) {
        this.home = home;
        this.contents = contents;
        this.snapshots = snapshots;
        this.stamps = stamps;
    }

    /** {@code loaded} is a live view of the loaded mods. */
    public ModScan begin(Map<String, LinkedMod> loaded) {
        return new ModScan(home, new Discovery(contents), snapshots, stamps, loaded);
    }
}
