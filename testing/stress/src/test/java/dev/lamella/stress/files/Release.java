package dev.lamella.stress.files;

import dev.lamella.stress.Puppets;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The package of one version of a mod.
 *
 * @param extras what it has beside the manifest and the entry, by the path in the mod's folder; a jar has none of them
 */
record Release(Mod mod, int number, Form form, NavigableMap<String, Node> extras) {
    enum Form {
        FOLDER,
        ZIP,
        JAR
    }

    String version() {
        return number + ".0.0";
    }

    /** Its files, by the paths that they have once installed. */
    NavigableMap<String, Node> files() {
        NavigableMap<String, Node> files = new TreeMap<>();
        if (form == Form.JAR) {
            files.put(mod.jar(), entry());
        } else {
            content().forEach((path, node) -> files.put(mod.path(path), node));
        }
        return files;
    }

    /** Writes it into a folder unless it is there, and returns what to install. */
    Path writeInto(Path folder) {
        Path file = folder.resolve(mod.name() + "-" + number + "." + form.name().toLowerCase(Locale.ROOT));
        if (!Files.exists(file)) {
            switch (form) {
                case FOLDER -> content().forEach((path, node) -> TestFiles.write(file.resolve(path), node.bytes()));
                case ZIP ->
                    TestFiles.write(file, Node.file("").zippedWith(content()).bytes());
                case JAR -> TestFiles.write(file, entry().bytes());
            }
        }
        return file;
    }

    private Map<String, Node> content() {
        Map<String, Node> content = new TreeMap<>(extras);
        content.put(Mod.MANIFEST, manifest());
        content.put(Mod.ENTRY, entry());
        return content;
    }

    private Node manifest() {
        String entry = form == Form.JAR ? "" : ", \"entry\": \"" + Mod.ENTRY + "\"";
        return Node.file("{\"name\": \"%s\", \"version\": \"%s\"%s}".formatted(mod.name(), version(), entry));
    }

    private Node entry() {
        return Node.file(Puppets.jar(mod.name()))
                .zippedWith(Map.of(form == Form.JAR ? Mod.MANIFEST : "version.txt", manifest()));
    }

    @Override
    public String toString() {
        return mod.name() + " " + version() + " as a " + form + (form == Form.JAR ? "" : " " + extras);
    }
}
