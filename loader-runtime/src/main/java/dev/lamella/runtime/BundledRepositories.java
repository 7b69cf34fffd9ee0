package dev.lamella.runtime;

import ch.qos.logback.classic.Level;
import dev.lamella.api.ModRepositories;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The resolver in the distribution's {@code maven/} folder. Its jars are opened at the first download, so a start does not pay for them. */
final class BundledRepositories implements ModRepositories {
    private @Nullable ModRepositories loaded;

    @Override
    public Session open(List<String> urls, Path folder, Consumer<String> progress) throws IOException {
        return load().open(urls, folder, progress);
    }

    private synchronized ModRepositories load() throws IOException {
        if (loaded == null) {
            Path folder = Path.of(URI.create(Main.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toString()))
                    .resolve("../../maven")
                    .normalize();
            File[] jars = Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]);
            URL[] urls = new URL[jars.length];
            for (int i = 0; i < jars.length; i++) {
                urls[i] = jars[i].toURI().toURL();
            }
            loaded = ServiceLoader.load(
                            ModRepositories.class, new URLClassLoader("maven", urls, Main.class.getClassLoader()))
                    .findFirst()
                    .orElseThrow(() -> new IOException("This Lamella cannot fetch from Maven repositories, because "
                            + folder + " is missing. Use the whole distribution."));
        }
        // At the level debug, these would print the Authorization header.
        for (String logger : List.of("org.apache.http.wire", "org.apache.http.headers")) {
            ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(logger)).setLevel(Level.INFO);
        }
        return loaded;
    }
}
