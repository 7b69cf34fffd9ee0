package dev.lamella.core.operator.install;

import static dev.lamella.api.Problem.Code.BAD_MODULE;
import static dev.lamella.core.fixture.OutcomeAssert.assertOutcome;
import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Reply;
import dev.lamella.core.fixture.WithPackages;
import dev.lamella.testkit.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Packages as people and their tools make them. */
class PackageFormatsTest extends WithPackages {
    private static final int FILE = 0100644;
    private static final int LINK = 0120777;

    private record Entry(String name, int mode, ByteBuffer content) {}

    private final List<Entry> entries = new ArrayList<>();

    private PackageFormatsTest with(String name, int mode, String text) {
        entries.add(new Entry(name, mode, ByteBuffer.wrap(text.getBytes(UTF_8))));
        return this;
    }

    private PackageFormatsTest withMod(String prefix, String entry) {
        entries.add(new Entry(prefix + entry, FILE, ByteBuffer.wrap(TestFiles.read(library("a.jar")))));
        return with(prefix + "manifest.json", FILE, "{\"name\": \"a\", \"entry\": \"café.jar\"}");
    }

    /** Writes the entries as a zip made on Unix, and lets {@code patch} change each one's record in the directory. */
    private Path zip(Charset names, Consumer<ByteBuffer> patch) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes, names)) {
            for (Entry entry : entries) {
                out.putNextEntry(new ZipEntry(entry.name()));
                out.write(entry.content().array());
            }
        }
        ByteBuffer zip = ByteBuffer.wrap(bytes.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        int at = zip.getInt(zip.limit() - 6);
        for (Entry entry : entries) {
            ByteBuffer record = zip.slice(at, 46).order(ByteOrder.LITTLE_ENDIAN);
            patch.accept(record.put(5, (byte) 3).putShort(40, (short) entry.mode()));
            at += 46 + record.getShort(28) + record.getShort(30);
        }
        entries.clear();
        return TestFiles.write(work.resolve("a.zip"), zip.array());
    }

    private Reply installZip() throws IOException {
        return offline("install", zip(UTF_8, record -> {}));
    }

    private String permissions(String file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(home.file("mods/" + file)));
    }

    @Test
    void namesInTheCodePageOfWindows() throws IOException {
        withMod("", "café.jar").with("Änderungen.txt", 0, "text");
        assertThat(offline("install", zip(Charset.forName("IBM437"), record -> {}))
                        .problems())
                .isEmpty();
        assertThat(files()).containsExactly("a/café.jar", "a/manifest.json", "a/Änderungen.txt");
    }

    @Test
    void decomposedNamesThatAreNotMarkedAsUnicodeAsMacOsWritesThem() throws IOException {
        withMod("a 1.0/", "cafe\u0301.jar").with("__MACOSX/a 1.0/._manifest.json", FILE, "");
        assertThat(offline("install", zip(UTF_8, record -> record.put(9, (byte) 0)))
                        .problems())
                .isEmpty();
        assertThat(files()).containsExactly("a/café.jar", "a/manifest.json");
    }

    @Test
    void executableAndPrivateFilesStaySoAndNoneIsReadOnly() throws IOException {
        withMod("", "café.jar")
                .with("bin/helper", 0104555, "#!/bin/sh")
                .with("key.pem", 0100400, "key")
                .with("keys/", 040700, "")
                .with("keys/other.pem", FILE, "key");
        assertThat(installZip().problems()).isEmpty();
        assertThat(permissions("a/bin/helper")).startsWith("rwx");
        assertThat(permissions("a/manifest.json")).startsWith("rw-");
        assertThat(List.of(permissions("a/key.pem"), permissions("a/keys/other.pem")))
                .containsOnly("rw-------");

        Path folder = pack(mod("b"), "run.sh", "#!/bin/sh");
        offline("install", folder);
        Files.setPosixFilePermissions(folder.resolve("run.sh"), PosixFilePermissions.fromString("r-x------"));
        offline("install", folder);
        assertThat(permissions("b/run.sh")).isEqualTo("rwx------");
    }

    @Test
    void aLinkInsideAZipBecomesACopy() throws IOException {
        withMod("", "builds/1.0/a.jar")
                .with("builds/latest", LINK, "1.0")
                .with("café.jar", LINK, "./builds/../builds/latest/a.jar");
        assertThat(installZip().problems()).isEmpty();
        assertThat(home.file("mods/a/café.jar")).hasSameBinaryContentAs(home.file("mods/a/builds/latest/a.jar"));
        assertThat(Files.isSymbolicLink(home.file("mods/a/café.jar"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "/etc/passwd, out of it",
        "../../x, out of it",
        "gone, to nothing",
        "link, in a circle",
        "., in a circle"
    })
    void anyOtherLinkIsRefused(String target, String where) throws IOException {
        withMod("", "café.jar").with("sub/link", LINK, target);
        assertOutcome(installZip()).isRefused(BAD_MODULE).mentioning("\"sub/link\"", where);
    }

    @ParameterizedTest
    @CsvSource({"cafe\u0301.jar", "café.jar/inside"})
    void twoEntriesForOnePathAreRefused(String second) throws IOException {
        withMod("", "café.jar").with(second, FILE, "");
        assertOutcome(installZip()).isRefused(BAD_MODULE).mentioning("two entries for \"café.jar\"");
    }

    @Test
    void anotherKindOfArchiveIsNamedAndNotCalledDamaged() throws IOException {
        Path tarball = work.resolve("a.tar.gz");
        new GZIPOutputStream(Files.newOutputStream(tarball)).close();
        assertOutcome(offline("install", tarball))
                .isRefused(BAD_MODULE)
                .mentioning("is a gzip archive", "install the folder");

        withMod("", "café.jar");
        Reply lzma = offline("install", zip(UTF_8, record -> record.putShort(10, (short) 14)));
        assertOutcome(lzma).isRefused(BAD_MODULE).mentioning("compressed with LZMA");
        assertThat(lzma.problems().get(0).message()).doesNotContain("damaged");

        withMod("", "café.jar");
        assertOutcome(offline("install", zip(UTF_8, record -> record.put(8, (byte) 1))))
                .isRefused(BAD_MODULE)
                .mentioning("it is encrypted");
    }
}
