package dev.lamella.core.loading.discovery;

import dev.lamella.api.ModFormat;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.content.ZipReader;
import dev.lamella.core.support.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A folder, a jar or a zip, as a format reads it.
 *
 * @param copy what an archive is read from, if it has one, so that its manifest and its code are from the same moment
 */
record ModFiles(
        Path path,
        String label,
        boolean isArchive,
        @Nullable ModContent copy) implements ModFormat.Files {
    @Override
    public Optional<byte[]> read(String file) throws IOException {
        if (!isArchive) {
            return Files.isRegularFile(path.resolve(file))
                    ? Optional.of(Json.bytes(path.resolve(file)))
                    : Optional.empty();
        }
        if (copy == null) {
            return Optional.ofNullable(ZipReader.peek(path, file, Json.MAX_BYTES + 1));
        }
        if (!copy.has(file)) {
            return Optional.empty();
        }
        try (InputStream in = copy.open(file)) {
            return Optional.of(in.readNBytes(Math.min(copy.size(file), Json.MAX_BYTES + 1)));
        }
    }
}
