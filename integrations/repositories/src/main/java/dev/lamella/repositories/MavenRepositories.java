package dev.lamella.repositories;

import dev.lamella.api.ModRepositories;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Fetches mods with Apache Maven Resolver, through the mirrors and proxies and with the credentials of a {@code settings.xml}. */
public final class MavenRepositories implements ModRepositories {
    private final Path settings;

    /** Uses {@code .m2/settings.xml} in the user's home folder, if there is one. */
    public MavenRepositories() {
        this(Path.of(System.getProperty("user.home"), ".m2", "settings.xml"));
    }

    /** Uses that file, if it exists. It is read again for each command. */
    public MavenRepositories(Path settings) {
        this.settings = settings;
    }

    @Override
    public Session open(List<String> urls, Path folder, Consumer<String> progress) throws IOException {
        UserSettings user = UserSettings.read(settings);
        return new ResolverSession(user.repositories(urls), user, folder, progress);
    }
}
