package dev.lamella.repositories;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A Maven repository in a folder, which is also served on loopback. Its one group is {@code acme}. */
final class Repository implements AutoCloseable {
    interface Answer {
        void send(HttpExchange exchange, byte[] content) throws Exception;
    }

    static final Answer WHOLE = (exchange, content) -> {
        exchange.sendResponseHeaders(200, content.length);
        exchange.getResponseBody().write(content);
    };

    final Path dir;
    volatile Answer answer = WHOLE;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Repository(Path dir) throws IOException {
        this.dir = dir;
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Path file = dir.resolve(exchange.getRequestURI().getPath().substring(1));
            if (Files.isRegularFile(file)) {
                answer.send(exchange, Files.readAllBytes(file));
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    /** Publishes a mod's folder or jar, and returns that file. Each of {@code uses} is {@code artifact:version}. */
    Path publish(String artifact, String version, Path built, String... uses)
            throws IOException, NoSuchAlgorithmException {
        Path folder = Files.createDirectories(dir.resolve("acme/" + artifact + "/" + version));
        String base = artifact + "-" + version;
        String dependencies = Stream.of(uses)
                .map(each -> "<dependency>" + coordinates(each) + "<scope>provided</scope></dependency>")
                .collect(Collectors.joining());
        TestFiles.write(
                folder.resolve(base + ".pom"),
                "<project><modelVersion>4.0.0</modelVersion>" + coordinates(artifact + ":" + version) + "<dependencies>"
                        + dependencies + "</dependencies></project>");
        Path file = Files.isDirectory(built)
                ? zip(built, folder.resolve(base + "-mod.zip"))
                : Files.copy(built, folder.resolve(base + ".jar"));
        String versions = Stream.of(folder.getParent().toFile().list())
                .filter(name -> !name.startsWith("maven"))
                .map(name -> "<version>" + name + "</version>")
                .collect(Collectors.joining());
        Path metadata = TestFiles.write(
                folder.resolveSibling("maven-metadata.xml"),
                "<metadata><versioning><versions>" + versions + "</versions></versioning></metadata>");
        for (Path each : List.of(file, folder.resolve(base + ".pom"), metadata)) {
            TestFiles.write(
                    Path.of(each + ".sha1"),
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(Files.readAllBytes(each))));
        }
        return file;
    }

    private static String coordinates(String artifact) {
        return "<groupId>acme</groupId><artifactId>" + artifact.replace(":", "</artifactId><version>") + "</version>";
    }

    private static Path zip(Path folder, Path zip) throws IOException {
        try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Path file : TestFiles.under(folder).stream()
                    .filter(Files::isRegularFile)
                    .toList()) {
                out.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
        return zip;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
