package dev.lamella.core;

import dev.lamella.api.Reply;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A test that installs packages. */
abstract class WithPackages extends InAHome {
    /** Builds a mod's folder with more files, given as a path and a text in turn. */
    Path pack(TestMod mod, String... files) {
        Path folder = home.build(mod);
        for (int i = 0; i < files.length; i += 2) {
            TestFiles.write(folder.resolve(files[i]), files[i + 1]);
        }
        return folder;
    }

    static String install(Path... packages) {
        return Stream.of(packages).map(file -> " \"" + file + "\"").collect(Collectors.joining("", "install", ""));
    }

    Reply offline(Object... words) {
        return builder().offline(Stream.of(words).map(Object::toString).toList());
    }

    Path library(String fileName) {
        return home.jar(fileName, new TestJar().resource(fileName + ".txt", fileName));
    }

    /** The files in the root, but for the hidden ones at its top. */
    List<String> files() {
        return TestFiles.under(home.file("mods")).stream()
                .map(file -> home.file("mods").relativize(file).toString())
                .filter(name -> !name.startsWith("."))
                .toList();
    }

    /** Every file of the root, with its content. */
    Map<Path, Integer> disk() {
        return TestFiles.under(home.file("mods")).stream()
                .collect(Collectors.toMap(file -> file, file -> Arrays.hashCode(TestFiles.read(file))));
    }

    String versionOf(String mod) {
        return lamella.mods()
                .find(mod)
                .orElseThrow()
                .manifest()
                .version()
                .orElseThrow()
                .toString();
    }
}
