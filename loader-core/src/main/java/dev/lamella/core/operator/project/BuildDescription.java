package dev.lamella.core.operator.project;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What only the build tool knows of a project. The Maven plugin writes it, so that an IDE's builds need no Maven.
 *
 * @param version {@code null} where there is no description
 * @param classes the folders that the compilers and the resources go to
 * @param libraries the jar or the folder of classes for each file of {@code lib/}
 * @param mods the packages and the projects of the mods that it needs, however indirectly
 */
public record BuildDescription(
        @Nullable String version, List<Path> classes, Map<String, Path> libraries, List<Path> mods) {
    public static final String FILE = "target/lamella/build.json";

    private static final String CLASSES = "target/classes";

    static BuildDescription read(Path project) throws BadInput {
        Path file = project.resolve(FILE);
        List<String> unknown = new ArrayList<>();
        var fields = new Fields(
                Files.exists(file) ? Json.object(file, file.toString()) : Map.of(),
                List.of("version", "classes", "libraries", "mods"),
                file.toString(),
                "",
                unknown);
        if (!unknown.isEmpty()) {
            throw new BadInput(Fields.asError(unknown.get(0)));
        }
        Map<String, Path> libraries = new TreeMap<>();
        for (Map.Entry<String, String> library : fields.texts("libraries").entrySet()) {
            String fault = FolderNames.fault(library.getKey());
            if (fault != null) {
                throw fields.wrong("libraries." + library.getKey(), "cannot be a file's name: " + fault + ".");
            }
            libraries.put(library.getKey(), FolderNames.resolve(project, library.getValue()));
        }
        List<Path> mods = new ArrayList<>();
        for (Object mod : fields.list("mods")) {
            mods.add(FolderNames.resolve(project, fields.asText("mods", mod)).normalize());
        }
        List<Path> classes = new ArrayList<>();
        for (String folder : fields.get("classes") == null ? List.of(CLASSES) : fields.textOrList("classes")) {
            classes.add(FolderNames.resolve(project, folder));
        }
        return new BuildDescription(fields.text("version"), classes, libraries, mods);
    }

    public void write(Path project) throws IOException {
        Map<String, String> files = new TreeMap<>();
        libraries.forEach((name, path) -> files.put(name, path.toString()));
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("version", version);
        json.put("classes", classes.stream().map(Path::toString).toList());
        json.put("libraries", files);
        json.put("mods", mods.stream().map(Path::toString).toList());
        Path file = project.resolve(FILE);
        FileTrees.createFolder(FileTrees.parent(file));
        FileTrees.writeWhole(file, Json.writeIndented(json) + "\n");
    }
}
