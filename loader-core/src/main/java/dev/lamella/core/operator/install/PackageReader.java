package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.core.lifecycle.operation.InstallRequest;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.Rejection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** Reads the manifest of a package as an install would, on any thread. */
public final class PackageReader {
    private final Discovery discovery;
    private final ModFormats formats;

    public PackageReader(Discovery discovery, ModFormats formats) {
        this.discovery = discovery;
        this.formats = formats;
    }

    /** {@code scratch} is a new path, which is gone afterwards. */
    public Manifest manifestOf(InstallRequest.Incoming incoming, Path scratch) throws Rejection, IOException {
        try {
            return Objects.requireNonNull(
                    ModPackage.unpack(incoming, scratch, discovery, formats).manifest());
        } finally {
            FileTrees.delete(scratch);
        }
    }
}
