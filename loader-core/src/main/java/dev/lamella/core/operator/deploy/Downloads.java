package dev.lamella.core.operator.deploy;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModRepositories;
import dev.lamella.api.ModRepositories.Coordinates;
import dev.lamella.api.ModRepositories.Download;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.InstallRequest.Incoming;
import dev.lamella.core.operator.install.PackageReader;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The downloads of one command. It asks no repository and makes no folder until it has to, and closing it deletes the files. */
final class Downloads implements AutoCloseable {
    private final Supplier<Optional<ModRepositories>> provider;
    private final @Nullable TempCopies copies;
    private final PackageReader packages;
    private final List<String> urls;
    private final Map<Coordinates, Optional<Download>> fetched = new HashMap<>();
    private @Nullable Path folder;
    private ModRepositories.@Nullable Session session;

    Downloads(
            Supplier<Optional<ModRepositories>> provider,
            @Nullable TempCopies copies,
            PackageReader packages,
            List<String> urls) {
        this.provider = provider;
        this.copies = copies;
        this.packages = packages;
        this.urls = urls;
    }

    private Path folder() throws IOException {
        if (folder == null) {
            folder = copies == null
                    ? Files.createTempDirectory("lamella-")
                    : Files.createDirectory(copies.newPath("downloads"));
        }
        return folder;
    }

    ModRepositories.Session session() throws IOException {
        if (session == null) {
            ModRepositories repositories = provider.get()
                    .orElseThrow(() -> new IOException("This host cannot fetch from Maven repositories."
                            + " Add dev.lamella:lamella-repositories to its class path."));
            session = repositories.open(
                    urls,
                    Files.createDirectory(folder().resolve("repository")),
                    progress -> LoggerFactory.getLogger("lamella.download").info("{}", Text.printable(progress)));
        }
        return session;
    }

    Optional<Download> find(Coordinates artifact) throws IOException {
        Optional<Download> known = fetched.get(artifact);
        if (known == null) {
            known = session().fetch(artifact);
            fetched.put(artifact, known);
        }
        return known;
    }

    /** Without a version it takes the newest release. */
    Download require(Coordinates artifact) throws IOException, Rejection {
        var any = new Coordinates(artifact.group(), artifact.artifact(), "");
        Optional<Download> found = artifact.equals(any) ? Optional.empty() : find(artifact);
        if (found.isPresent()) {
            return found.get();
        }
        List<String> releases = session().releasesAfter(any);
        if (artifact.equals(any) && !releases.isEmpty()) {
            return require(new Coordinates(any.group(), any.artifact(), releases.get(releases.size() - 1)));
        }
        throw new Rejection(
                artifact.artifact(),
                Code.NOT_FOUND,
                Text.printable("No repository has " + (artifact.equals(any) ? "a release of " : "") + artifact + ". "
                        + (releases.isEmpty()
                                ? "Check its name, and \"repositories\" in lamella.json. A snapshot must be named with its version."
                                : "Its latest releases are: "
                                        + String.join(
                                                ", ",
                                                releases.subList(Math.max(0, releases.size() - 5), releases.size()))
                                        + ".")));
    }

    Manifest manifestOf(Incoming incoming) throws IOException, Rejection {
        return packages.manifestOf(incoming, folder().resolve("unpacked"));
    }

    @Override
    public void close() {
        try {
            if (session != null) {
                session.close();
            }
        } finally {
            if (folder != null) {
                TempCopies.discard(folder);
            }
        }
    }
}
