package dev.lamella.benchmark.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;

/** How a contender wants its mods packed. */
public enum Format {
    /** A jar mod; with libraries, a folder mod. */
    LAMELLA {
        @Override
        void write(ModSpec mod, Map<String, byte[]> files, Path mods) throws IOException {
            Map<String, Object> manifest =
                    new TreeMap<>(Map.of("name", mod.name(), "version", VERSION, "dependencies", mod.dependencies()));
            if (mod.overlap()) {
                manifest.put("overlap", true);
            }
            if (mod.libraries().isEmpty()) {
                files.put("manifest.json", GSON.toJson(manifest).getBytes(UTF_8));
                writeJar(mods.resolve(mod.name() + ".jar"), Map.of(), files);
                return;
            }
            Path folder = mods.resolve(mod.name());
            copyLibraries(mod, folder.resolve("lib"));
            manifest.put("entry", "mod.jar");
            Files.writeString(folder.resolve("manifest.json"), GSON.toJson(manifest));
            writeJar(folder.resolve("mod.jar"), Map.of(), files);
        }
    },

    /** A jar plugin; with libraries, a folder as PF4J unpacks it from a zip plugin. */
    PF4J {
        @Override
        void write(ModSpec mod, Map<String, byte[]> files, Path mods) throws IOException {
            Map<String, String> keys = Map.of(
                    "Id",
                    mod.name(),
                    "Version",
                    VERSION,
                    "Class",
                    mod.name() + ".Entry",
                    "Dependencies",
                    String.join(",", mod.dependencies()));
            if (mod.libraries().isEmpty()) {
                Map<String, String> headers = new TreeMap<>();
                keys.forEach((key, value) -> headers.put("Plugin-" + key, value));
                writeJar(mods.resolve(mod.name() + ".jar"), headers, files);
                return;
            }
            Path folder = mods.resolve(mod.name());
            copyLibraries(mod, folder.resolve("lib"));
            Files.write(
                    folder.resolve("plugin.properties"),
                    keys.entrySet().stream()
                            .map(key -> "plugin." + key.getKey().toLowerCase(Locale.ROOT) + "=" + key.getValue())
                            .toList());
            writeJar(folder.resolve("lib/mod.jar"), Map.of(), files);
        }
    },

    /** A bundle that imports packages. Its libraries are embedded, so that they are as private as the others'. */
    OSGI {
        @Override
        void write(ModSpec mod, Map<String, byte[]> files, Path mods) throws IOException {
            var classPath = new StringJoiner(",").add(".");
            for (Path jar : mod.libraryJars()) {
                files.put("lib/" + jar.getFileName(), Files.readAllBytes(jar));
                classPath.add("lib/" + jar.getFileName());
            }
            var imports = new StringJoiner(",").add("org.osgi.framework");
            mod.dependencies().forEach(dependency -> imports.add(dependency + ".api"));
            Map<String, String> headers = Map.of(
                    "Bundle-ManifestVersion",
                    "2",
                    "Bundle-SymbolicName",
                    mod.name(),
                    "Bundle-Version",
                    VERSION,
                    "Bundle-Activator",
                    mod.name() + ".Entry",
                    "Bundle-ClassPath",
                    classPath.toString(),
                    "Export-Package",
                    mod.name() + ".api",
                    "Import-Package",
                    imports.toString(),
                    "DynamicImport-Package",
                    "javax.*,org.w3c.*,org.xml.*,sun.*");
            writeJar(mods.resolve(mod.name() + ".jar"), headers, files);
        }
    },

    /** A plain jar, and one copy of each library for all. */
    FLAT {
        @Override
        void write(ModSpec mod, Map<String, byte[]> files, Path mods) throws IOException {
            copyLibraries(mod, mods.resolveSibling("lib"));
            writeJar(mods.resolve(mod.name() + ".jar"), Map.of(), files);
        }
    };

    private static final String VERSION = "1.0.0";
    private static final Gson GSON = new Gson();

    /** Packs a mod's class files, to which it may add, into the folder of mods. */
    abstract void write(ModSpec mod, Map<String, byte[]> files, Path mods) throws IOException;

    private static void copyLibraries(ModSpec mod, Path folder) throws IOException {
        for (Path jar : mod.libraryJars()) {
            Files.copy(
                    jar,
                    Files.createDirectories(folder).resolve(jar.getFileName()),
                    StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static void writeJar(Path jar, Map<String, String> headers, Map<String, byte[]> files) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        headers.forEach(manifest.getMainAttributes()::putValue);
        try (var out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)), manifest)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.setLevel(file.getKey().endsWith(".jar") ? Deflater.NO_COMPRESSION : Deflater.DEFAULT_COMPRESSION);
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
    }
}
