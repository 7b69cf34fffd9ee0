package dev.lamella.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A jar that is compiled from source, against the API, when it is written. */
public final class TestJar {
    private final Map<String, String> sources = new LinkedHashMap<>();
    private final Map<String, byte[]> resources = new LinkedHashMap<>();
    private final Map<String, String> constants = new LinkedHashMap<>();
    private final Set<Path> against = new LinkedHashSet<>();

    /** An empty jar. */
    public TestJar() {}

    /** Adds a class by its full name, or {@code module-info}. The package line is added for it. */
    public TestJar source(String className, String text) {
        int dot = className.lastIndexOf('.');
        if (className.endsWith(".package-info")) {
            sources.put(className, text + " package " + className.substring(0, dot) + ";");
            return this;
        }
        sources.put(className, dot < 0 ? text : "package " + className.substring(0, dot) + "; " + text);
        return this;
    }

    public TestJar resource(String name, String text) {
        return resource(name, text.getBytes(UTF_8));
    }

    public TestJar resource(String name, byte[] content) {
        resources.put(name, content);
        return this;
    }

    /** Replaces a whole string literal after compiling, so that sources which differ only in that value are compiled once. */
    TestJar constant(String literal, String value) {
        constants.put(literal, value);
        return this;
    }

    /** Adds jars or class folders to compile against. */
    public TestJar against(Collection<Path> jars) {
        against.addAll(jars);
        return this;
    }

    /** The jar or folder that a class was loaded from. */
    public static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Writes the jar, in place if the file exists, and returns the file. */
    public Path writeTo(Path file) {
        try {
            Map<String, byte[]> entries = new LinkedHashMap<>();
            entries.put("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n\n".getBytes(UTF_8));
            Javac.Result compiled = Javac.compile(sources, against);
            entries.putAll(compiled.classes());
            for (Map.Entry<String, String> constant : constants.entrySet()) {
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    entry.setValue(Javac.replace(entry.getValue(), constant.getKey(), constant.getValue()));
                }
            }
            entries.putAll(resources);
            var bytes = new ByteArrayOutputStream();
            try (var zip = new ZipOutputStream(bytes)) {
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    zip.putNextEntry(new ZipEntry(entry.getKey()));
                    zip.write(entry.getValue());
                }
            }
            if (resources.keySet().stream().noneMatch(name -> name.endsWith(".class"))) {
                Javac.noteJar(bytes.toByteArray(), compiled);
            }
            return TestFiles.write(file, bytes.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
