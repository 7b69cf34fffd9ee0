package dev.lamella.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.ModEntry;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.slf4j.Logger;

/** A jar that is compiled from source, against the API, when it is written. */
public final class TestJar {
    private final Map<String, String> sources = new LinkedHashMap<>();
    private final Map<String, byte[]> resources = new LinkedHashMap<>();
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
            if (!sources.isEmpty()) {
                entries.putAll(compile());
            }
            entries.putAll(resources);
            var bytes = new ByteArrayOutputStream();
            try (var zip = new ZipOutputStream(bytes)) {
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    zip.putNextEntry(new ZipEntry(entry.getKey()));
                    zip.write(entry.getValue());
                }
            }
            return TestFiles.write(file, bytes.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, byte[]> compile() throws IOException {
        Path work = Files.createTempDirectory("lamella-javac");
        try {
            Path out = work.resolve("out");
            String path = Stream.concat(
                            against.stream(), Stream.of(locationOf(ModEntry.class), locationOf(Logger.class)))
                    .map(Path::toString)
                    .collect(Collectors.joining(File.pathSeparator));
            var args = new ArrayList<>(
                    List.of("-proc:none", "-parameters", "-nowarn", "-encoding", "UTF-8", "-d", out.toString()));
            args.addAll(List.of(sources.containsKey("module-info") ? "--module-path" : "--class-path", path));
            sources.forEach((name, text) ->
                    args.add(TestFiles.write(work.resolve(name.replace('.', '/') + ".java"), text)
                            .toString()));
            var messages = new StringWriter();
            var printer = new PrintWriter(messages);
            if (ToolProvider.findFirst("javac").orElseThrow().run(printer, printer, args.toArray(String[]::new)) != 0) {
                throw new IllegalArgumentException("A test jar does not compile:\n" + messages);
            }
            Map<String, byte[]> classes = new LinkedHashMap<>();
            for (Path file : TestFiles.under(out)) {
                classes.put(out.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
            }
            return classes;
        } finally {
            TestFiles.delete(work);
        }
    }
}
