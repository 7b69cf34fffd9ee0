package dev.lamella.core.support.home;

import dev.lamella.api.World;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Tracks the current world, and gives each mod's folders in it. */
public final class Worlds {
    static final String LOCAL = "worlds";
    static final String DATA = "ll_data";

    private final Path home;
    private final AtomicReference<@Nullable Place> current = new AtomicReference<>();

    private record Place(World world, Path config, Path data) {}

    public Worlds(Path home) {
        this.home = home;
    }

    public Optional<World> current() {
        return Optional.ofNullable(current.get()).map(Place::world);
    }

    /** Enters a world, or none, and returns the one before. */
    public Optional<World> enter(@Nullable World world) throws BadInput {
        Place before = current.getAndSet(world == null ? null : place(world));
        return before == null ? Optional.empty() : Optional.of(before.world());
    }

    public Optional<Path> configDir(String mod) {
        return Optional.ofNullable(current.get()).map(place -> place.config().resolve(mod));
    }

    public Optional<Path> dataDir(String mod) {
        return Optional.ofNullable(current.get()).map(place -> place.data().resolve(mod));
    }

    private Place place(World world) throws BadInput {
        if (world instanceof World.Remote remote) {
            if (remote.host().isBlank() || remote.port() < 1 || remote.port() > 65_535) {
                throw new BadInput("A remote server needs a host, and a port from 1 to 65535.");
            }
            // An IPv6 address has colons, which no folder on Windows may have.
            String host =
                    Text.fold(remote.host()).replace("[", "").replace("]", "").replace(':', '-');
            String name = host + "_" + remote.port();
            return new Place(world, folder("ll_config", name), folder(DATA, name));
        }
        Path folder = folder(LOCAL, ((World.Local) world).name());
        return new Place(world, folder.resolve("ll_config"), folder.resolve(DATA));
    }

    private Path folder(String parent, String name) throws BadInput {
        String fault = FolderNames.fault(name);
        if (fault != null) {
            throw new BadInput(Text.quote(name) + " cannot name a world's folder: " + fault + ".");
        }
        return FolderNames.resolve(home.resolve(parent), name);
    }
}
