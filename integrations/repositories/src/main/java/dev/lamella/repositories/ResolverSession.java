package dev.lamella.repositories;

import dev.lamella.api.ModRepositories;
import dev.lamella.api.ModRepositories.Coordinates;
import dev.lamella.api.ModRepositories.Download;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.aether.ConfigurationProperties;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession.CloseableSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.resolution.VersionRangeResult;
import org.eclipse.aether.supplier.RepositorySystemSupplier;
import org.eclipse.aether.supplier.SessionBuilderSupplier;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.eclipse.aether.util.version.GenericVersionScheme;
import org.eclipse.aether.version.InvalidVersionSpecificationException;
import org.eclipse.aether.version.Version;

/** One command's requests. Its local repository is new and empty, so nothing stale or unchecked is ever taken from a cache. */
final class ResolverSession implements ModRepositories.Session {
    private static final List<String> SCOPES = List.of("provided", "compile", "runtime");

    private final List<RemoteRepository> repositories;
    private final Path settings;
    private final RepositorySystem system = new RepositorySystemSupplier().get();
    private final CloseableSession session;

    ResolverSession(List<RemoteRepository> repositories, UserSettings user, Path folder, Consumer<String> progress) {
        this.repositories = repositories;
        this.settings = user.file();
        Map<Object, Object> config = new HashMap<>(Map.of(
                ConfigurationProperties.CONNECT_TIMEOUT,
                10_000,
                ConfigurationProperties.REQUEST_TIMEOUT,
                30_000,
                ConfigurationProperties.HTTP_RETRY_HANDLER_COUNT,
                0,
                // The list of a repository's groups would be one more download for each command.
                "aether.remoteRepositoryFilter.prefixes",
                false));
        config.putAll(System.getProperties());
        session = new SessionBuilderSupplier(system)
                .get()
                .withLocalRepositoryBaseDirectories(folder)
                .setConfigProperties(config)
                .setChecksumPolicy(RepositoryPolicy.CHECKSUM_POLICY_FAIL)
                .setIgnoreArtifactDescriptorRepositories(true)
                .setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(true, false))
                .setTransferListener(new Progress(progress))
                .build();
    }

    private static Artifact artifact(Coordinates of, String classifier, String extension, String version) {
        return new DefaultArtifact(of.group(), of.artifact(), classifier, extension, version);
    }

    @Override
    public List<String> releasesAfter(Coordinates artifact) throws IOException {
        return releases(artifact, artifact.version().isEmpty() ? "[0,)" : "(" + artifact.version() + ",)");
    }

    private List<String> releases(Coordinates artifact, String range) throws IOException {
        try {
            VersionRangeResult result = system.resolveVersionRange(
                    session, new VersionRangeRequest(artifact(artifact, "", "pom", range), repositories, null));
            // The repository that has not answered may have had the newest one.
            Failures.requireOnlyAbsence(artifact, result.getExceptions(), settings);
            List<String> releases = new ArrayList<>();
            for (Version version : result.getVersions()) {
                if (isRelease(version)) {
                    releases.add(version.toString());
                }
            }
            return releases;
        } catch (RepositoryException e) {
            throw Failures.explain(artifact, e, settings);
        }
    }

    /** In Maven's order, a snapshot, an alpha, a beta, a milestone and a candidate all come before their plain number. It does not know the other words. */
    private static boolean isRelease(Version version) throws InvalidVersionSpecificationException {
        String number = version.toString().replaceFirst("[^\\d.].*", "");
        return !version.toString().matches("(?i).*SNAPSHOT|.*[-.](pre|preview|dev|ea|nightly)([-.\\d].*)?")
                && version.compareTo(new GenericVersionScheme().parseVersion(number)) >= 0;
    }

    @Override
    public Optional<Download> fetch(Coordinates artifact) throws IOException {
        String version = artifact.version();
        if (version.matches("[\\[(].*")) {
            List<String> within = releases(artifact, version);
            if (within.isEmpty()) {
                return Optional.empty();
            }
            version = within.get(within.size() - 1);
        }
        for (Artifact file :
                List.of(artifact(artifact, "mod", "zip", version), artifact(artifact, "", "jar", version))) {
            try {
                Artifact found = system.resolveArtifact(session, new ArtifactRequest(file, repositories, null))
                        .getArtifact();
                return Optional.of(new Download(
                        new Coordinates(artifact.group(), artifact.artifact(), found.getVersion()), found.getPath()));
            } catch (ArtifactResolutionException e) {
                Failures.requireOnlyAbsence(artifact, e.getResult().getExceptions(), settings);
            }
        }
        return Optional.empty();
    }

    @Override
    public List<Coordinates> dependencies(Coordinates artifact) throws IOException {
        try {
            var request = new ArtifactDescriptorRequest(
                    artifact(artifact, "", "jar", artifact.version()), repositories, null);
            return system.readArtifactDescriptor(session, request).getDependencies().stream()
                    .filter(dependency -> SCOPES.contains(dependency.getScope()))
                    .sorted(Comparator.comparing(dependency -> SCOPES.indexOf(dependency.getScope())))
                    .map(Dependency::getArtifact)
                    .map(each -> new Coordinates(each.getGroupId(), each.getArtifactId(), each.getVersion()))
                    .toList();
        } catch (RepositoryException e) {
            throw Failures.explain(artifact, e, settings);
        }
    }

    @Override
    public void close() {
        try (system) {
            session.close();
        }
    }
}
