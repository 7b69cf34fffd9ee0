package dev.lamella.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.ModEntry;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;

/** Compiles the sources of test jars, and remembers the results, since many tests build the same mods. */
final class Javac {
    /** A result. Its key stands for the sources and all that they were compiled against. */
    record Result(String key, Map<String, byte[]> classes) {}

    private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));
    private static final Map<String, Result> RESULTS = new ConcurrentHashMap<>();
    private static final Map<String, String> KEYS_OF_JARS = new ConcurrentHashMap<>();

    private Javac() {}

    static Result compile(Map<String, String> sources, Collection<Path> against) throws IOException {
        if (sources.isEmpty()) {
            return new Result("", Map.of());
        }
        var inputs = new StringBuilder(sources.toString());
        for (Path path : against) {
            inputs.append('\n').append(identify(path));
        }
        String key = digest(inputs.toString().getBytes(UTF_8));
        if (!RESULTS.containsKey(key)) {
            RESULTS.put(key, new Result(key, run(sources, against)));
        }
        return RESULTS.get(key);
    }

    /** Lets a jar that is written again in another test's folder count as the same one. */
    static void noteJar(byte[] jar, Result classes) {
        KEYS_OF_JARS.put(digest(jar), classes.key());
    }

    /** What lies outside the temporary folder does not change during a run. */
    private static String identify(Path path) {
        if (!path.toAbsolutePath().startsWith(TEMPORARY)) {
            return path.toString();
        } else if (!Files.isRegularFile(path)) {
            return UUID.randomUUID().toString();
        }
        String content = digest(TestFiles.read(path));
        // The name of a plain jar gives the name of its module.
        return path.getFileName() + KEYS_OF_JARS.getOrDefault(content, content);
    }

    private static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Replaces a string constant in a class file. Nothing in that format refers to a constant by its position. */
    static byte[] replace(byte[] classFile, String constant, String value) throws IOException {
        return new String(classFile, ISO_8859_1)
                .replace(encode(constant), encode(value))
                .getBytes(ISO_8859_1);
    }

    private static String encode(String constant) throws IOException {
        var bytes = new ByteArrayOutputStream();
        new DataOutputStream(bytes).writeUTF(constant);
        return bytes.toString(ISO_8859_1);
    }

    private static Map<String, byte[]> run(Map<String, String> sources, Collection<Path> against) throws IOException {
        Path work = Files.createTempDirectory("lamella-javac");
        try {
            Path out = work.resolve("out");
            String path = Stream.concat(
                            against.stream(),
                            Stream.of(TestJar.locationOf(ModEntry.class), TestJar.locationOf(Logger.class)))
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
