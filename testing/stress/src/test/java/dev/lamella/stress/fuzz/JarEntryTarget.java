package dev.lamella.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.Lamella;
import dev.lamella.stress.Puppets;
import dev.lamella.stress.TemporaryFolder;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * One file of a mod's jar, with a right checksum, which mutations of a whole jar would hardly find. The first byte
 * picks the file. The home is only checked, so none of the input runs.
 */
final class JarEntryTarget implements Target {
    private static final String SERVICE = "META-INF/services/dev.lamella.api.ModEntry";
    private static final List<String> FILES = List.of(
            "module-info.class",
            "puppet/engine/Manager.class",
            "puppet/engine/Entry.class",
            "META-INF/MANIFEST.MF",
            SERVICE);

    private final TemporaryFolder home = TemporaryFolder.create();
    private final Path jar = home.path().resolve("mods/engine/mod.jar");
    private final Map<String, byte[]> sound = new TreeMap<>();

    JarEntryTarget() {
        Puppets.write(home.path(), Puppets.ENGINE);
        try (var zip = new ZipInputStream(Files.newInputStream(jar))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                sound.put(entry.getName(), zip.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        sound.put(SERVICE, "puppet.engine.Entry # the entry\n".getBytes(UTF_8));
        sound.put("META-INF/MANIFEST.MF", "Automatic-Module-Name: a.b\nMulti-Release: true\n".getBytes(UTF_8));
    }

    @Override
    public boolean read(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        String file = FILES.get(Math.floorMod(input[0], FILES.size()));
        Map<String, byte[]> entries = new TreeMap<>(sound);
        entries.put(file, Arrays.copyOfRange(input, 1, input.length));
        if (file.startsWith("META-INF/")) {
            entries.remove("module-info.class");
        }
        var changed = new TestJar();
        entries.forEach(changed::resource);
        changed.writeTo(jar);
        List<Problem> problems = Lamella.at(home.path()).check().problems();
        for (Problem problem : problems) {
            assertThat(problem.code()).as(problem.message()).isEqualTo(Code.BAD_MODULE);
            Target.refused(problem.message());
        }
        return problems.isEmpty();
    }

    @Override
    public List<byte[]> corpus() {
        List<byte[]> corpus = new ArrayList<>();
        for (byte i = 0; i < FILES.size(); i++) {
            byte[] content = sound.get(FILES.get(i));
            byte[] input =
                    ByteBuffer.allocate(content.length + 1).put(i).put(content).array();
            corpus.add(input);
            corpus.add(Arrays.copyOf(input, input.length / 2));
        }
        corpus.add(moduleInfoWith("puppet/engine/Entry", "pup\377et/engine/Entry"));
        corpus.add(moduleInfoWith("puppet/engine/Entry", "pup\033et/engine/Entry"));
        return corpus;
    }

    private byte[] moduleInfoWith(String bytes, String replacement) {
        String descriptor = new String(sound.get(FILES.get(0)), StandardCharsets.ISO_8859_1);
        return ("\0" + descriptor.replace(bytes, replacement)).getBytes(StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() {
        home.close();
    }
}
