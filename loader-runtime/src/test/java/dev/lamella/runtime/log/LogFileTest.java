package dev.lamella.runtime.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
    @Test
    void keepsTenFilesWhateverTheFolderIsCalled(@TempDir Path work) throws IOException {
        Path folder = work.resolve("100%i (x86) ${user.home}");
        var trouble = new ArrayList<String>();
        var file = new LogFile(folder, 100, trouble::add);

        IntStream.range(0, 1000).forEach(i -> file.append("line " + i + "\n"));
        file.open().stop();

        assertThat(trouble).isEmpty();
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files)
                    .hasSize(10)
                    .allSatisfy(each -> assertThat(Files.size(each)).isLessThan(120));
        }
        assertThat(Files.readString(folder.resolve("lamella.1.log")) + Files.readString(folder.resolve("lamella.log")))
                .endsWith(IntStream.range(990, 1000)
                        .mapToObj(i -> "line " + i + "\n")
                        .collect(Collectors.joining()));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void tellsOnceOfAFullDisk(@TempDir Path folder) throws IOException {
        Files.createSymbolicLink(folder.resolve("lamella.log"), Path.of("/dev/full"));
        var trouble = new ArrayList<String>();
        var file = new LogFile(folder, 1_000_000, trouble::add);

        IntStream.range(0, 10).forEach(i -> file.append("line\n"));

        assertThat(trouble).singleElement().asString().contains("Cannot write", "lamella.log");
    }
}
