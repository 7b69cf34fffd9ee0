package dev.lamella.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModProjectTest {
    @Test
    void theEntryJarHasTheFilesOfEveryClassFolderAndNoTimeOfItsOwn(@TempDir Path project) throws IOException {
        TestFiles.write(project.resolve("src/main/mod/manifest.json"), "{\"name\": \"shop\"}");
        TestFiles.write(
                project.resolve("target/lamella/build.json"),
                "{\"classes\": [\"build/one\", \"build/absent\", \"build/two\"]}");
        TestFiles.write(project.resolve("build/one/a.txt"), "a");
        TestFiles.write(project.resolve("build/two/b.txt"), "b");

        Path folder = ModProject.in(project)
                .orElseThrow()
                .packInto(project.resolve("out"))
                .folder();

        try (var jar = new ZipFile(folder.resolve("shop.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName)).containsExactly("a.txt", "b.txt");
            assertThat(jar.stream()).allMatch(entry -> entry.getTimeLocal().getYear() == 1980);
        }
    }
}
