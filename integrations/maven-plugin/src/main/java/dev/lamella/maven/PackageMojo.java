package dev.lamella.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.ModProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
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

    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1");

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
                check(packed, mod, work);
            }
            zip(folder, zip);
        } finally {
            org.codehaus.plexus.util.FileUtils.deleteDirectory(work.toFile());
        }
        if (project.getProperties().getProperty("project.build.outputTimestamp") == null) {
            getLog().warn(
                            "Each build gives the mod's jar another digest. Set the property project.build.outputTimestamp,"
                                    + " and use maven-jar-plugin 3.2 or later.");
        }
        helper.attachArtifact(project, "zip", CLASSIFIER, zip.toFile());
        getLog().info("Packed the mod: " + zip);
    }

    /** Installs it into an empty home, with the mods that it needs, as its users will. None of its code runs. */
    private void check(ModProject.Packed packed, ModProject mod, Path work)
            throws IOException, RepositoryException, InterruptedException, MojoFailureException {
        Path folder = packed.folder();
        String home = Files.createDirectory(work.resolve(".home")).toString();
        List<String> packages = Stream.concat(Stream.of(folder), mod.packNeededMods(work, List.of()).stream())
                .map(Path::toString)
                .toList();
        Optional<SpringHost> host = springHost(packed.manifest());
        String output;
        if (host.isPresent()) {
            List<String> arguments = concat(List.of(host.get().mainClass(), home), packages);
            output = run(inApplication(host.get(), "dev.lamella.spring.HostCheck", QUICK_START, arguments), folder);
        } else {
            List<String> options = List.of("--home", home, "--platform", "universal");
            run(lamella(QUICK_START, concat(concat(List.of("install"), packages), options)), folder);
            output = run(lamella(QUICK_START, concat(List.of("check"), options)), folder);
        }
        output.lines().filter(line -> line.startsWith("warning")).forEach(getLog()::warn);
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static String run(ProcessBuilder program, Path folder)
            throws IOException, InterruptedException, MojoFailureException {
        Process process = program.redirectErrorStream(true).start();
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

    /** The order, the times and the permissions are fixed, so that the same files make the same zip on any machine. */
    private static void zip(Path folder, Path zip) throws IOException {
        long time = LocalDateTime.of(1980, 2, 1, 0, 0)
                .atZone(ZoneId.systemDefault())
                .toInstant()
                .toEpochMilli();
        Map<String, Path> files = new TreeMap<>();
        try (Stream<Path> walk = Files.walk(folder)) {
            walk.filter(Files::isRegularFile)
                    .forEach(file ->
                            files.put(folder.relativize(file).toString().replace(File.separatorChar, '/'), file));
        }
        try (var archive = new ZipArchiveOutputStream(zip)) {
            for (Map.Entry<String, Path> file : files.entrySet()) {
                var entry = new ZipArchiveEntry(file.getKey());
                entry.setTime(time);
                boolean executable = File.separatorChar == '/' && Files.isExecutable(file.getValue());
                entry.setUnixMode(
                        UnixStat.FILE_FLAG | (executable ? UnixStat.DEFAULT_DIR_PERM : UnixStat.DEFAULT_FILE_PERM));
                archive.putArchiveEntry(entry);
                Files.copy(file.getValue(), archive);
                archive.closeArchiveEntry();
            }
        }
    }
}
