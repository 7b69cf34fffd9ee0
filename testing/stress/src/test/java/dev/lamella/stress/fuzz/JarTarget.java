package dev.lamella.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.loading.content.CheckedJars;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.stress.TemporaryFolder;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The bytes of a whole jar. */
final class JarTarget implements Target {
    private final TemporaryFolder folder = TemporaryFolder.create();

    @Override
    public boolean read(byte[] input) throws IOException {
        Path file = Files.write(folder.path().resolve("mod.jar"), input);
        try (ModContent archive = new ContentReader(null, new CheckedJars(null)).readJar(file, "mod.jar")) {
            archive.verify();
            // A jar that has been verified must be readable to its end.
            for (String name : archive.names()) {
                try (InputStream in = archive.open(name)) {
                    assertThat(in.transferTo(OutputStream.nullOutputStream())).isEqualTo(archive.size(name));
                }
                assertThat(archive.url(name)).isNotNull();
            }
            return true;
        } catch (BadInput e) {
            assertThat(e.getMessage()).contains("mod.jar");
            return Target.refused(e.getMessage());
        }
    }

    @Override
    public List<byte[]> corpus() {
        byte[] jar = TestFiles.read(new TestJar()
                .resource("META-INF/MANIFEST.MF", "Multi-Release: true\n\nName: a/\nSealed: true\n")
                .resource("META-INF/versions/11/a/B.class", "new")
                .resource("META-INF/services/a.B", "a.B")
                .resource("a/B.class", "old")
                .writeTo(folder.path().resolve("seed.jar")));
        return List.of(jar, Arrays.copyOf(jar, jar.length / 2), stored(), new byte[0]);
    }

    /** With nothing compressed, a mutation reaches the manifest's parser or the Zip64 field directly. */
    private static byte[] stored() {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            byte[] content = "Manifest-Version: 1.0\n".getBytes(UTF_8);
            var crc = new CRC32();
            crc.update(content);
            var entry = new ZipEntry("META-INF/MANIFEST.MF");
            entry.setMethod(ZipEntry.STORED);
            entry.setSize(content.length);
            entry.setCrc(crc.getValue());
            entry.setExtra(Arrays.copyOf(new byte[] {2, 0, 24, 0}, 28));
            zip.putNextEntry(entry);
            zip.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void close() {
        folder.close();
    }
}
