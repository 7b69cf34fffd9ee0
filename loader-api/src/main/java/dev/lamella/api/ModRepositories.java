package dev.lamella.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Fetches packages from Maven repositories, for {@code install mvn:...}. The library {@code lamella-repositories} implements it, and the
 * runtime finds that with {@link java.util.ServiceLoader} when it first needs it.
 *
 * <p>The message of each {@link IOException} is shown to the user, so it must be whole sentences without any credential.
 */
public interface ModRepositories {
    /**
     * The name of an artifact.
     *
     * @param group its group id
     * @param artifact its artifact id
     * @param version empty where none is chosen
     */
    record Coordinates(String group, String artifact, String version) {
        @Override
        public String toString() {
            return "mvn:" + group + ":" + artifact + (version.isEmpty() ? "" : ":" + version);
        }
    }

    /**
     * A file whose checksum is right.
     *
     * @param coordinates with the exact version, also where a range or a snapshot was asked for
     * @param file a zip or a jar, which need not be a mod
     */
    record Download(Coordinates coordinates, Path file) {}

    /** The requests of one command, which come from one thread. */
    interface Session extends AutoCloseable {
        /** The releases that are newer than the given version, or all of them without one. The oldest is first. */
        List<String> releasesAfter(Coordinates artifact) throws IOException;

        /** The zip that is published with the classifier {@code mod}, or else the jar. It is empty if no repository has either. */
        Optional<Download> fetch(Coordinates artifact) throws IOException;

        /** The dependencies in the artifact's POM that may be mods, the likeliest first. */
        List<Coordinates> dependencies(Coordinates artifact) throws IOException;

        @Override
        void close();
    }

    /**
     * Begins a session.
     *
     * @param urls the repositories, in the order in which to ask them; none for the default one
     * @param folder an empty folder for the downloads, which the runtime deletes afterwards
     * @param progress receives an occasional progress message during a long download, on any thread
     */
    Session open(List<String> urls, Path folder, Consumer<String> progress) throws IOException;
}
