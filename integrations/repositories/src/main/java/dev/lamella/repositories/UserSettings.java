package dev.lamella.repositories;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.maven.model.interpolation.ModelInterpolator;
import org.apache.maven.settings.Proxy;
import org.apache.maven.settings.Repository;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;
import org.apache.maven.settings.crypto.DefaultSettingsDecrypter;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecryptionResult;
import org.eclipse.aether.repository.Authentication;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.util.repository.AuthenticationBuilder;
import org.eclipse.aether.util.repository.DefaultMirrorSelector;
import org.eclipse.aether.util.repository.DefaultProxySelector;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.sonatype.plexus.components.cipher.DefaultPlexusCipher;
import org.sonatype.plexus.components.sec.dispatcher.DefaultSecDispatcher;

/** Applies the mirrors, proxies and credentials of a {@code settings.xml} to the URLs of repositories. */
final class UserSettings {
    private final Path file;
    private final Settings settings;
    private final List<Server> servers;
    private final DefaultMirrorSelector mirrors = new DefaultMirrorSelector();
    private final DefaultProxySelector proxies = new DefaultProxySelector();

    private UserSettings(Path file, Settings settings) {
        this.file = file;
        this.settings = settings;
        var passwords = new DefaultSecDispatcher(
                new DefaultPlexusCipher(),
                Map.of(),
                file.resolveSibling("settings-security.xml").toString());
        SettingsDecryptionResult plain =
                new DefaultSettingsDecrypter(passwords).decrypt(new DefaultSettingsDecryptionRequest(settings));
        servers = plain.getServers();
        settings.getMirrors()
                .forEach(mirror -> mirrors.add(
                        mirror.getId(),
                        mirror.getUrl(),
                        mirror.getLayout(),
                        false,
                        mirror.isBlocked(),
                        mirror.getMirrorOf(),
                        mirror.getMirrorOfLayouts()));
        for (Proxy proxy : plain.getProxies()) {
            if (proxy.isActive()) {
                proxies.add(
                        new org.eclipse.aether.repository.Proxy(
                                proxy.getProtocol(),
                                proxy.getHost(),
                                proxy.getPort(),
                                login(proxy.getUsername(), proxy.getPassword())),
                        proxy.getNonProxyHosts());
            }
        }
    }

    static UserSettings read(Path file) throws IOException {
        var request = new DefaultSettingsBuildingRequest()
                .setUserSettingsFile(file.toFile())
                .setSystemProperties(System.getProperties());
        try {
            return new UserSettings(
                    file,
                    new DefaultSettingsBuilderFactory()
                            .newInstance()
                            .build(request)
                            .getEffectiveSettings());
        } catch (SettingsBuildingException e) {
            // The parser's message quotes the file, which has passwords.
            int line = e.getProblems().get(0).getLineNumber();
            throw new IOException(file + " is not a valid settings file" + (line > 0 ? ", at line " + line : "")
                    + ". Maven itself says more.");
        }
    }

    Path file() {
        return file;
    }

    List<RemoteRepository> repositories(List<String> urls) throws IOException {
        List<RemoteRepository> found = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (String url : urls.isEmpty() ? List.of(ModelInterpolator.DEFAULT_MAVEN_REPO_CENTRAL_URL) : urls) {
            URI uri = RepositoryUrls.parse(url, "\"repositories\" in lamella.json");
            if (RepositoryUrls.isFile(uri) && !new File(uri.getPath()).isDirectory()) {
                throw new IOException("The repository " + uri
                        + " is no folder. Correct \"repositories\" in lamella.json, or mount it.");
            }
            RemoteRepository repository =
                    new RemoteRepository.Builder(idOf(uri), "default", uri.toASCIIString()).build();
            RemoteRepository mirror = RepositoryUrls.isFile(uri) ? null : mirrors.getMirror(repository);
            if (mirror != null && mirror.isBlocked()) {
                throw new IOException(file + " blocks the repository " + uri + ".");
            }
            RemoteRepository asked = mirror == null ? repository : mirror;
            RepositoryUrls.requireSafe(RepositoryUrls.parse(asked.getUrl(), "A mirror in " + file));
            // The resolver files what it learns under the id, so each needs its own.
            String id = ids.add(asked.getId()) ? asked.getId() : asked.getId() + "-" + found.size();
            found.add(new RemoteRepository.Builder(id, "default", asked.getUrl())
                    .setAuthentication(loginFor(asked.getId()))
                    .setProxy(proxies.getProxy(asked))
                    .build());
        }
        boolean hasPassword = found.stream()
                .anyMatch(each -> each.getAuthentication() != null
                        || (each.getProxy() != null && each.getProxy().getAuthentication() != null));
        for (String logger : List.of("org.apache.http.wire", "org.apache.http.headers")) {
            if (hasPassword && LoggerFactory.getLogger(logger).isDebugEnabled()) {
                throw new IOException(
                        "The logger " + logger + " is at the level debug, where it would print a password of " + file
                                + ". Set org.apache.http to info in the host's logging.");
            }
        }
        return found;
    }

    /** The id that a profile gives this URL, or else its host's name. */
    private String idOf(URI uri) {
        Predicate<String> same =
                url -> url.replaceAll("/+$", "").equals(uri.toString().replaceAll("/+$", ""));
        return settings.getProfiles().stream()
                .flatMap(profile -> profile.getRepositories().stream())
                .filter(repository -> repository.getUrl() != null && same.test(repository.getUrl()))
                .map(Repository::getId)
                .findFirst()
                .orElse(
                        same.test(ModelInterpolator.DEFAULT_MAVEN_REPO_CENTRAL_URL)
                                ? "central"
                                : Objects.requireNonNullElse(uri.getHost(), "file")
                                        .replaceAll("[^\\w.-]", "_"));
    }

    private @Nullable Authentication loginFor(String id) {
        return servers.stream()
                .filter(server -> id.equals(server.getId()))
                .findFirst()
                .map(server -> login(server.getUsername(), server.getPassword()))
                .orElse(null);
    }

    private static @Nullable Authentication login(@Nullable String user, @Nullable String password) {
        return new AuthenticationBuilder()
                .addUsername(user)
                .addPassword(password)
                .build();
    }
}
