package dev.lamella.runtime.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.Lamella;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a new mod, in a new folder of its name. */
public final class NewProject {
    /** A name that also does as a folder, a command, a Maven artifact and part of a Java identifier. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,63}");

    private static final Pattern TAKEN = Pattern.compile("(?i)lamella|java|js-engine|con|prn|aux|nul|(com|lpt)\\d");

    /** Lamella is in no public repository, so a project carries the jars that it compiles and tests against. */
    private static final Map<String, String> SDK = Map.of(
            "loader-api.jar", "dev.lamella.api.ModEntry",
            "loader-core.jar", "dev.lamella.core.Lamella",
            "asm.jar", "org.objectweb.asm.ClassReader",
            "gson.jar", "com.google.gson.Gson",
            "classgraph.jar", "io.github.classgraph.ClassGraph");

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
        files.put("pom.xml", filled("java/pom.xml"));
        files.put("README.md", filled("java/README.md"));
        files.put(".gitignore", filled("java/gitignore"));
        files.put("src/main/mod/manifest.json", filled("java/manifest.json"));
        files.put("src/main/java/module-info.java", filled("java/module-info.java"));
        files.put("src/main" + sources + ".java", filled("java/Entry.java"));
        files.put("src/test" + sources + "Test.java", filled("java/EntryTest.java"));
        for (Map.Entry<String, String> jar : SDK.entrySet()) {
            files.put("sdk/" + jar.getKey(), Files.readAllBytes(jarOf(jar.getValue())));
        }
        write(files);
        return fill("""
                Wrote the Maven project @name@. Build it, and run it:

                    mvn -f @name@ package
                    lamella run --home @name@/run --watch

                Then type: @name@-greet Ada""");
    }

    /** Writes a home with a script and the engine that runs it, and returns what to do next. */
    public String writeScript() throws IOException {
        var files = new HashMap<String, byte[]>();
        files.put("README.md", filled("js/README.md"));
        files.put(".gitignore", filled("js/gitignore"));
        files.put("mods/" + name + "/manifest.json", filled("js/manifest.json"));
        files.put("mods/" + name + "/main.js", filled("js/main.js"));
        Path engine = jarOf(Lamella.class.getName())
                .resolveSibling("../mods/js-engine")
                .normalize();
        if (!Files.isDirectory(engine)) {
            throw new IOException("A script needs " + engine + ", which is missing. Unpack Lamella's zip again.");
        }
        try (Stream<Path> tree = Files.walk(engine)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                files.put("mods/js-engine/" + engine.relativize(file), Files.readAllBytes(file));
            }
        }
        write(files);
        return fill("""
                Wrote the script @name@/mods/@name@/main.js, in a home with its engine. Run it:

                    lamella run --home @name@ --watch

                Then type: @name@-greet Ada""");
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

    private static Path jarOf(String className) throws IOException {
        try {
            Class<?> type = Class.forName(className, false, NewProject.class.getClassLoader());
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IOException("Lamella's lib/ lacks the jar of " + className + ". Unpack its zip again.", e);
        }
    }
}
