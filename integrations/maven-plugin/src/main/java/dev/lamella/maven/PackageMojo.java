package dev.lamella.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.ModProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProjectHelper;
import org.eclipse.aether.RepositoryException;

/** Packs the mod with its {@code lib/} into a zip for {@code lamella install}, once a home has accepted it. */
@Mojo(name = "package", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class PackageMojo extends ModMojo {
    /** What the zip is published as, beside the jar. */
    static final String CLASSIFIER = "mod";

    /** Leaves out the check, for a mod that needs classes which only its host has. */
    @Parameter(property = "lamella.skipCheck")
    private boolean skipCheck;

    @Inject
    private MavenProjectHelper helper;

    @Override
    void execute(ModProject mod) throws IOException, RepositoryException, InterruptedException, MojoFailureException {
        Path target = Path.of(project.getBuild().getDirectory());
        Path zip = target.resolve(project.getBuild().getFinalName() + ".zip");
        Files.deleteIfExists(zip);
        File jar = project.getArtifact().getFile();
        if (jar == null
                || !jar.isFile()
                || !Files.exists(project.getBasedir().toPath().resolve("target/lamella/build.json"))) {
            throw new MojoFailureException(
                    "lamella:package needs the jar and the goal describe. Add both goals to the plugin's execution, and run mvn package.");
        }
        Path work = Files.createTempDirectory(target, "lamella-");
        try {
            ModProject.Packed packed = mod.packInto(work, jar.toPath());
            packed.warnings().forEach(getLog()::warn);
            Path folder = packed.folder();
            if (!skipCheck) {
                check(folder, mod, work);
            }
            zip(folder, zip);
        } finally {
            org.codehaus.plexus.util.FileUtils.deleteDirectory(work.toFile());
        }
        helper.attachArtifact(project, "zip", CLASSIFIER, zip.toFile());
        getLog().info("Packed the mod: " + zip);
    }

    /** Installs it into an empty home, with the mods that it needs, as its users will. None of its code runs. */
    private void check(Path folder, ModProject mod, Path work)
            throws IOException, RepositoryException, InterruptedException, MojoFailureException {
        List<String> options =
                List.of("--home", Files.createDirectory(work.resolve(".home")).toString(), "--platform", "universal");
        List<String> install = new ArrayList<>(List.of("install", folder.toString()));
        for (Path needed : mod.neededMods(List.of())) {
            Optional<ModProject> sibling = ModProject.in(needed);
            install.add((sibling.isPresent() ? sibling.get().packInto(work).folder() : needed).toString());
        }
        run(install, options, folder);
        run(List.of("check"), options, folder)
                .lines()
                .filter(line -> line.startsWith("warning"))
                .forEach(getLog()::warn);
    }

    private String run(List<String> command, List<String> options, Path folder)
            throws IOException, RepositoryException, InterruptedException, MojoFailureException {
        Process process = lamella(
                        List.of("-XX:TieredStopAtLevel=1"),
                        Stream.concat(command.stream(), options.stream()).toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new MojoFailureException("The mod would not load.\n" + forItsAuthor(output, folder));
        }
        return output;
    }

    /** The runtime speaks to an operator, of a home and a temporary folder, and its log repeats the answer. */
    private static String forItsAuthor(String output, Path folder) {
        String text = output.replaceAll("(?m)^\\d{4}-\\d\\d-\\d\\d .*\\R", "")
                .replace(folder.toString(), "src/main/mod")
                .replace("mods/" + folder.getFileName(), "src/main/mod")
                .replace(", or add --force", "");
        if (text.contains("missing-dependency")) {
            return text
                    + "A mod that it needs must be a dependency in pom.xml with the scope provided, or be among this plugin's <mods>.";
        }
        return text
                + (text.contains("into lib/") ? "A dependency goes into lib/ if its scope is compile or runtime." : "");
    }

    private static void zip(Path folder, Path zip) throws IOException {
        try (FileSystem archive =
                        FileSystems.newFileSystem(zip, Map.of("create", "true", "enablePosixFileAttributes", "true"));
                Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.skip(1).sorted().toList()) {
                Path copy =
                        Files.copy(file, archive.getPath(folder.relativize(file).toString()));
                if (File.separatorChar == '/' && Files.isRegularFile(file) && Files.isExecutable(file)) {
                    Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwxr-xr-x"));
                }
            }
        }
    }
}
