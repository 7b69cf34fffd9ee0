package dev.lamella.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A home in a temporary folder, with a space in its path. */
public final class TestHome {
    private static final Gson GSON = new Gson();

    private final Path work;
    private final Path trace;
    private final Map<String, Built> built = new HashMap<>();
    private int builds;
    private int traced;

    /** What a dependent compiles against; a plain jar has no module to require. */
    private record Built(@Nullable String module, List<Path> path) {}

    /** Makes the home inside an empty folder, which also takes what is built. */
    public TestHome(Path work) {
        this.work = work;
        this.trace = TestFiles.write(work.resolve("trace.txt"), "");
        write("mods/.keep", "");
    }

    public Path dir() {
        return work.resolve("my home");
    }

    /** A path inside the home. */
    public Path file(String path) {
        return dir().resolve(path);
    }

    public Path write(String path, String text) {
        return TestFiles.write(file(path), text);
    }

    /** Builds mods and writes them into {@code mods/}, over what is there. A folder mod's entry is {@code mod.jar}. */
    public TestHome add(TestMod... mods) {
        for (TestMod mod : mods) {
            Path result = build(mod);
            TestFiles.copy(result, file("mods").resolve(result.getFileName()));
        }
        return this;
    }

    /** Builds a mod outside the home, and returns its folder or its jar. Build its dependencies first. */
    public Path build(TestMod mod) {
        Path out = work.resolve("build-" + builds++);
        Set<Path> path = new LinkedHashSet<>(mod.against);
        var requires = new StringBuilder();
        mod.requires.forEach((name, modifier) -> {
            Built other = built.get(name);
            if (other != null && !name.equals(mod.name) && (mod.plain || other.module() != null)) {
                requires.append("requires " + modifier + " " + other.module() + ";");
                path.addAll(other.path());
            }
        });
        mod.addSources(trace, requires.toString());
        Path result = out.resolve(Objects.requireNonNullElse(mod.jarFile, mod.name));
        if (mod.jarFile != null) {
            mod.jar.resource("manifest.json", GSON.toJson(mod.manifest));
        } else {
            mod.manifest.putIfAbsent("entry", "mod.jar");
            TestFiles.write(result.resolve("manifest.json"), GSON.toJson(mod.manifest));
            mod.libs.forEach(lib -> TestFiles.copy(lib, result.resolve("lib").resolve(lib.getFileName())));
        }
        path.add(mod.jar.against(path).writeTo(mod.jarFile != null ? result : result.resolve("mod.jar")));
        built.put(mod.name, new Built(mod.plain ? null : mod.moduleName, List.copyOf(path)));
        return result;
    }

    /** Lets mods that are built later need a mod that was built elsewhere, and copies its folder into the home. */
    public TestHome addBuilt(Path folder, String moduleName) {
        String name = folder.getFileName().toString();
        TestFiles.copy(folder, file("mods/" + name));
        List<Path> jars = TestFiles.under(folder).stream()
                .filter(file -> file.toString().endsWith(".jar"))
                .toList();
        built.put(name, new Built(moduleName, jars));
        return this;
    }

    /** Writes a mod with an empty entry jar, which is enough for planning. {@code keys} is more JSON, or empty. */
    public TestHome declare(String name, String keys) {
        String more = keys.isEmpty() ? "" : ", " + keys;
        return declareVerbatim(name, "{\"name\": " + GSON.toJson(name) + ", \"entry\": \"mod.jar\"" + more + "}");
    }

    /** Writes a folder with that manifest and an empty {@code mod.jar}. */
    public TestHome declareVerbatim(String folder, String manifest) {
        write("mods/" + folder + "/manifest.json", manifest);
        new TestJar().writeTo(file("mods/" + folder + "/mod.jar"));
        return this;
    }

    /** Writes a jar outside the home. */
    public Path jar(String fileName, TestJar jar) {
        return jar.writeTo(work.resolve("build-" + builds++).resolve(fileName));
    }

    /** The lines traced since the last call; with arguments, only those of the given steps. */
    public List<String> trace(String... steps) {
        List<String> all = wholeTrace();
        List<String> fresh = all.subList(traced, all.size());
        traced = all.size();
        return fresh.stream()
                .filter(line -> steps.length == 0 || List.of(steps).contains(line.substring(line.lastIndexOf(':') + 1)))
                .toList();
    }

    /** Every line traced so far. */
    public List<String> wholeTrace() {
        return new String(TestFiles.read(trace), UTF_8).lines().toList();
    }
}
