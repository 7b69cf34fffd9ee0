package dev.lamella.core.operator.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Manifest;
import dev.lamella.api.Version;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.loading.manifest.ManifestReader;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.json.ObjectEditor;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** A project's mod as it was built at one moment. */
public final class ProjectBuild {
    /** The build part of the version of a mod that runs from its project. */
    private static final String DEVELOPMENT = "dev";

    private final Project project;
    private final BuildDescription description;
    private final CompilerOutput output;
    private final Manifest manifest;
    private final long pomTime;
    private List<String> warnings = List.of();

    /** The mod's folder, without the entry jar and the jars of its libraries. */
    private final Map<String, byte[]> files = new TreeMap<>();

    /**
     * @param previous the last build that was read, which helps to tell whether this one is whole
     * @param development whether to mark its version
     */
    public ProjectBuild(Project project, @Nullable ProjectBuild previous, boolean development) throws BadInput {
        this.project = project;
        pomTime = project.pomTime();
        description = project.description();
        try {
            output = wholeOutput(previous);
            CompilerOutput.filesIn(project.modFiles()).forEach((name, bytes) -> {
                if (!name.matches("(.*/)?\\..*|.*~")) {
                    files.put(name.equalsIgnoreCase(ManifestFormat.MANIFEST) ? ManifestFormat.MANIFEST : name, bytes);
                }
            });
            manifest = completeManifest(development);
            for (Map.Entry<String, Path> library : description.libraries().entrySet()) {
                if (Files.isDirectory(library.getValue())) {
                    files.put("lib/" + library.getKey(), jar(libraryOutput(library.getValue())));
                }
            }
        } catch (IOException e) {
            throw new BadInput("The build of " + project.dir() + " cannot be read: " + ErrorText.describe(e) + ".");
        }
    }

    private CompilerOutput wholeOutput(@Nullable ProjectBuild previous) throws BadInput, IOException {
        try {
            if (previous != null && previous.description.version() != null && description.version() == null) {
                throw new BadInput(BuildDescription.FILE + " is missing, which `mvn compile` writes");
            }
            // Another pom.xml may leave out what the last build had.
            return CompilerOutput.read(
                    project.dir(),
                    description.classes(),
                    previous == null || previous.pomTime != pomTime ? null : previous.output);
        } catch (BadInput e) {
            throw new BadInput("The build of " + project.dir() + " is not complete: " + e.getMessage() + ".");
        }
    }

    /** The classes of another module of the same build, which lie in its {@code target/classes}. */
    private static Map<String, byte[]> libraryOutput(Path classes) throws BadInput, IOException {
        Path module = classes.resolve("../..").normalize();
        try {
            return Files.isDirectory(module.resolve("src/main"))
                    ? CompilerOutput.read(module, List.of(classes), null).files()
                    : CompilerOutput.filesIn(classes);
        } catch (BadInput e) {
            throw new BadInput("The build of " + module + " is not complete: " + e.getMessage() + ".");
        }
    }

    /** Writes the project's version into the manifest, and an entry if it has classes and names none. */
    private Manifest completeManifest(boolean development) throws BadInput {
        String label = project.modFiles().resolve(ManifestFormat.MANIFEST).toString();
        byte[] written = files.get(ManifestFormat.MANIFEST);
        if (written == null) {
            throw new BadInput(label + " does not exist.");
        }
        Json.object(written, label);
        var editor = new ObjectEditor(new String(written, UTF_8), label);
        if (description.version() != null) {
            try {
                Version.parse(description.version());
            } catch (IllegalArgumentException e) {
                throw new BadInput("The version of " + project.dir() + ", " + Text.quote(description.version())
                        + ", cannot be a mod's: " + e.getMessage() + ". Use one such as 1.2.0 or 1.2.0-SNAPSHOT.");
            }
            set(editor, "version", description.version());
        }
        Manifest read = read(editor, label, false);
        if (development) {
            Version version = read.version().orElse(new Version(0, 0, 0, List.of(), ""));
            set(
                    editor,
                    "version",
                    new Version(version.major(), version.minor(), version.patch(), version.preRelease(), DEVELOPMENT)
                            .toString());
        }
        if (read.entry().isEmpty() && !output.files().isEmpty()) {
            set(editor, "entry", read.name() + ".jar");
        }
        files.put(ManifestFormat.MANIFEST, editor.toString().getBytes(UTF_8));
        return read(editor, label, true);
    }

    private Manifest read(ObjectEditor text, String label, boolean needsEntry) throws BadInput {
        var reader = new ManifestReader(text.toString().getBytes(UTF_8), label, HeapBudget.quarter());
        Manifest read = reader.read(needsEntry);
        warnings = reader.warnings();
        return read;
    }

    /** What is odd about its manifest. */
    public List<String> warnings() {
        return warnings;
    }

    private static void set(ObjectEditor manifest, String key, String value) throws BadInput {
        record AnyCase(String name) implements ObjectEditor.Name {
            @Override
            public boolean matches(String other) {
                return name.equalsIgnoreCase(other);
            }
        }
        manifest.set(List.of(new AnyCase(key)), value);
    }

    public static boolean isDevelopment(Manifest manifest) {
        return manifest.version()
                .filter(version -> version.build().equals(DEVELOPMENT))
                .isPresent();
    }

    public Manifest manifest() {
        return manifest;
    }

    public BuildDescription description() {
        return description;
    }

    /** Whether both make the same mod, as after a build that had nothing new to compile. */
    public boolean isSameAs(@Nullable ProjectBuild other) {
        return other != null
                && description.equals(other.description)
                && same(files, other.files)
                && same(output.files(), other.output.files());
    }

    private static boolean same(Map<String, byte[]> one, Map<String, byte[]> other) {
        return one.size() == other.size()
                && one.entrySet().stream().allMatch(file -> Arrays.equals(file.getValue(), other.get(file.getKey())));
    }

    /** Writes the mod's folder into another, and returns it. Without {@code entryJar}, that is made of the compiler's output. */
    public Path writeInto(Path parent, @Nullable Path entryJar) throws BadInput {
        Path folder = FolderNames.resolve(parent, manifest.name());
        try {
            FileTrees.delete(folder);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path target = Files.write(place(folder, file.getKey()), file.getValue());
                if (Files.isExecutable(project.modFiles().resolve(file.getKey()))) {
                    var unused = target.toFile().setExecutable(true, false);
                }
            }
            String entry = manifest.entry()
                    .filter(name -> Text.fold(name).endsWith(".jar") && !files.containsKey(name))
                    .orElse(null);
            if (entry != null) {
                Files.write(
                        place(folder, entry), entryJar == null ? jar(output.files()) : Files.readAllBytes(entryJar));
            }
            for (Map.Entry<String, Path> library : description.libraries().entrySet()) {
                if (!Files.exists(library.getValue())) {
                    throw new BadInput(project.dir().resolve(BuildDescription.FILE) + " names the library "
                            + library.getValue() + ", which does not exist. Run `mvn compile`.");
                }
                if (!files.containsKey("lib/" + library.getKey())) {
                    Files.copy(library.getValue(), place(folder, "lib/" + library.getKey()));
                }
            }
            return folder;
        } catch (IOException e) {
            throw new BadInput(
                    "The mod of " + project.dir() + " cannot be put together: " + ErrorText.describe(e) + ".");
        }
    }

    private static Path place(Path folder, String name) throws IOException, BadInput {
        Path file = FolderNames.resolve(folder, name);
        FileTrees.createFolder(FileTrees.parent(file));
        return file;
    }

    /** Its time is fixed, so that the same classes make the same jar. */
    private static ZipEntry entry(String name) {
        var entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(1980, 2, 1, 0, 0));
        return entry;
    }

    /** With an entry for each folder, as the jar tool makes it, since libraries that scan a package look for those. */
    private static byte[] jar(Map<String, byte[]> files) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var jar = new ZipOutputStream(bytes)) {
            jar.setLevel(Deflater.BEST_SPEED);
            Set<String> folders = new HashSet<>();
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                String name = file.getKey();
                for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
                    if (folders.add(name.substring(0, slash))) {
                        jar.putNextEntry(entry(name.substring(0, slash + 1)));
                    }
                }
                jar.putNextEntry(entry(name));
                jar.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
