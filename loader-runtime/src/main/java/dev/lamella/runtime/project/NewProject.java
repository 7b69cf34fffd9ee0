package dev.lamella.runtime.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.Lamella;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a new mod, in a new folder of its name. */
public final class NewProject {
    /** A name that also does as a folder, a command, a Maven artifact and part of a Java identifier. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,63}");

    private static final Pattern TAKEN =
            Pattern.compile("(?i)lamella|java|js-engine|game-engine|con|prn|aux|nul|(com|lpt)\\d");

    private final String name;
    private final Path folder;
    private final String packageName;
    private final String className;

    private NewProject(String name) {
        this.name = name;
        this.folder = Path.of(name);
        // The ending keeps both clear of Java's keywords and of the API's class names.
        this.className = Pattern.compile("(?:^|[-_]+)([^-_]?)")
                        .matcher(name)
                        .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT))
                + "Mod";
        this.packageName = "com.example." + className.toLowerCase(Locale.ROOT);
    }

    /**
     * A project that can be written into the current folder.
     *
     * @throws IOException with a message for the user, if the name will not do or something has it already
     */
    public static NewProject named(String name) throws IOException {
        if (!NAME.matcher(name).matches()) {
            throw new IOException("\"" + name + "\" cannot name a new project. Start with a letter, and use at most 64"
                    + " letters from A to Z, digits, - and _.");
        }
        if (TAKEN.matcher(name).matches()) {
            throw new IOException("The name " + name + " is reserved. Choose another.");
        }
        if (Files.exists(Path.of(name), LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(Path.of(name).toAbsolutePath() + " exists. Choose another name, or move it away.");
        }
        return new NewProject(name);
    }

    /** Writes a Maven project, and returns what to do next. */
    public String writeMavenProject() throws IOException {
        String sources = "/java/" + packageName.replace('.', '/') + "/" + className;
        var files = new HashMap<String, byte[]>();
        files.put("pom.xml", pom(name, "sdk", ""));
        files.put("README.md", filled("java/README.md"));
        files.put(".gitignore", filled("java/gitignore"));
        files.put("src/main/mod/manifest.json", filled("java/manifest.json"));
        files.put("src/main/java/module-info.java", filled("java/module-info.java"));
        files.put("src/main" + sources + ".java", filled("java/Entry.java"));
        files.put("src/test" + sources + "Test.java", filled("java/EntryTest.java"));
        files.putAll(sdk());
        write(files);
        return fill("""
                Wrote the Maven project @name@. Compile it, and run it:
                  mvn -f @name@ compile
                  lamella run --dev @name@

                Then type: @name@-greet Ada""");
    }

    /** Writes a Maven project of two mods for the game engine, and returns what to do next. */
    public String writeGame() throws IOException {
        String sources = "/java/" + packageName.replace('.', '/');
        String engine = provided("dev.lamella", "game-engine", "${lamella.version}");
        var files = new HashMap<>(sdk());
        files.put("pom.xml", filled("game/pom.xml"));
        files.put("README.md", filled("game/README.md"));
        files.put(".gitignore", filled("game/gitignore"));
        files.put("state/pom.xml", pom(name + "-state", "../sdk", engine));
        files.put(
                "rules/pom.xml",
                pom(
                        name + "-rules",
                        "../sdk",
                        engine + provided("com.example", name + "-state", "${project.version}")));
        for (String part : List.of("state", "rules")) {
            files.put(part + "/src/main/mod/manifest.json", filled("game/" + part + ".json"));
            files.put(part + "/src/main/java/module-info.java", filled("game/" + part + "-module.java"));
        }
        files.put("state/src/main" + sources + "/state/Crop.java", filled("game/Crop.java"));
        files.put("rules/src/main" + sources + "/rules/Growth.java", filled("game/Growth.java"));
        files.put("rules/src/test" + sources + "/rules/GrowthTest.java", filled("game/GrowthTest.java"));
        write(files);
        writeSecrets(folder.resolve("rules/run/mods/game-engine/config/config.json"));
        return fill("""
        Wrote the Maven project @name@, with a game's state and its rules. Compile it, and run it:
          mvn -f @name@ compile
          lamella run --dev @name@/rules
        Then type: plant wheat""");
    }

    /** Writes a Maven project with a Spring Boot application and a mod for it, and returns what to do next. */
    public String writeSpringProject() throws IOException {
        String sources = "/java/" + packageName.replace('.', '/');
        var files = new HashMap<>(sdk());
        Map<String, String> templates = Map.of(
                "pom.xml",
                "pom.xml",
                "README.md",
                "README.md",
                ".gitignore",
                "gitignore",
                "app/pom.xml",
                "app.xml",
                "app/src/main" + sources + "/Application.java",
                "Application.java",
                "app/src/main/resources/application.properties",
                "application.properties",
                "mod/pom.xml",
                "mod.xml",
                "mod/src/main/mod/manifest.json",
                "manifest.json",
                "mod/src/main" + sources + "/greetings/Greetings.java",
                "Greetings.java",
                "mod/src/test" + sources + "/greetings/GreetingsTest.java",
                "GreetingsTest.java");
        for (Map.Entry<String, String> file : templates.entrySet()) {
            files.put(file.getKey(), filled("spring/" + file.getValue()));
        }
        write(files);
        return fill("""
                Wrote the Maven project @name@, with a Spring Boot application and a mod for it. Run both:
                  mvn -f @name@ lamella:run

                Then open: http://localhost:8080/@name@/Ada""");
    }

    /** The file lies in the home of {@code run --dev}, which Git ignores. */
    private static void writeSecrets(Path file) throws IOException {
        // Only its owner can read a temporary file.
        Path draft =
                Files.createTempFile(Files.createDirectories(Objects.requireNonNull(file.getParent())), "config", "");
        Files.writeString(draft, """
                {
                  "secret": "%s",
                  "serverSecret": "%s"
                }
                """.formatted(randomSecret(), randomSecret()));
        Files.move(draft, file);
    }

    private static String randomSecret() {
        byte[] bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Writes a home with a script and the engine that runs it, and returns what to do next. */
    public String writeScript() throws IOException {
        var files = new HashMap<String, byte[]>();
        files.put("README.md", filled("js/README.md"));
        files.put(".gitignore", filled("js/gitignore"));
        files.put("mods/" + name + "/manifest.json", filled("js/manifest.json"));
        files.put("mods/" + name + "/main.js", filled("js/main.js"));
        files.put("jsconfig.json", filled("js/jsconfig.json"));
        files.putAll(shipped("mods/js-engine"));
        files.put(
                "lamella.d.ts",
                Objects.requireNonNull(
                        files.get(Path.of("mods", "js-engine", "lamella.d.ts").toString())));
        write(files);
        return fill("""
                Wrote the script @name@/mods/@name@/main.js, in a home with its engine. Run it:

                    lamella run --home @name@ --watch

                Then type: @name@-greet Ada""");
    }

    private byte[] pom(String artifact, String sdk, String mods) throws IOException {
        return new String(filled("java/pom.xml"), UTF_8)
                .replace("@artifact@", artifact)
                .replace("@sdk@", sdk)
                .replace("@mods@", mods)
                .getBytes(UTF_8);
    }

    private static String provided(String group, String artifact, String version) {
        return """
        <dependency>
          <groupId>%s</groupId>
          <artifactId>%s</artifactId>
          <version>%s</version>
          <scope>provided</scope>
        </dependency>
        """.formatted(group, artifact, version).indent(4);
    }

    /** Lamella is in no public repository. Maven warns of a file that has no checksum, and Git must change no line end. */
    private static Map<String, byte[]> sdk() throws IOException {
        Map<String, byte[]> files = shipped("sdk");
        Map.copyOf(files).forEach((file, bytes) -> files.put(file + ".sha1", sha1(bytes)));
        files.put("sdk/.gitattributes", "* -text\n".getBytes(UTF_8));
        return files;
    }

    private void write(Map<String, byte[]> files) throws IOException {
        try {
            Files.createDirectory(folder);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path target = folder.resolve(file.getKey());
                Files.createDirectories(Objects.requireNonNull(target.getParent()));
                Files.write(target, file.getValue());
            }
        } catch (IOException e) {
            throw new IOException("Cannot write " + folder.toAbsolutePath() + ": " + e, e);
        }
    }

    private byte[] filled(String template) throws IOException {
        try (InputStream in = NewProject.class.getResourceAsStream("/project-templates/" + template + ".txt")) {
            return fill(new String(Objects.requireNonNull(in, template).readAllBytes(), UTF_8))
                    .getBytes(UTF_8);
        }
    }

    private String fill(String text) {
        return text.replace("@name@", name)
                .replace("@package@", packageName)
                .replace("@class@", className)
                .replace("@lamella@", Lamella.version().toString());
    }

    /** The files of a folder of the distribution, by their paths from its top. */
    private static Map<String, byte[]> shipped(String folder) throws IOException {
        URI jar = URI.create(Lamella.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        Path top = Path.of(jar).resolveSibling("..").normalize();
        if (!Files.isDirectory(top.resolve(folder))) {
            throw new IOException(
                    "The project needs " + top.resolve(folder) + ", which is missing. Unpack Lamella's zip again.");
        }
        Map<String, byte[]> files = new HashMap<>();
        try (Stream<Path> tree = Files.walk(top.resolve(folder))) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                files.put(top.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        return files;
    }

    private static byte[] sha1(byte[] file) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-1").digest(file))
                    .getBytes(UTF_8);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has it", e);
        }
    }
}
