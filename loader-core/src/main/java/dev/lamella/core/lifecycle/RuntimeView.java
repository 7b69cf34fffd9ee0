package dev.lamella.core.lifecycle;

import dev.lamella.api.ModRuntime;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.api.Version;
import dev.lamella.api.World;
import dev.lamella.api.WorldChanged;
import dev.lamella.core.facility.scope.CollectionRegistration;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.text.BadInput;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The runtime as one mod, or the host, sees it. */
final class RuntimeView implements ModRuntime {
    private final Kernel kernel;
    private final Facilities facilities;
    private final Scope scope;

    RuntimeView(Kernel kernel, Scope scope) {
        this.kernel = kernel;
        this.facilities = kernel.facilities();
        this.scope = scope;
    }

    @Override
    public Version version() {
        return Objects.requireNonNull(kernel.site().builtIns().get(Kernel.NAME));
    }

    @Override
    public Platform platform() {
        return kernel.site().platform();
    }

    @Override
    public Set<String> modTypes() {
        return kernel.site().managers().types();
    }

    @Override
    public Map<String, String> options() {
        return facilities.options;
    }

    @Override
    public Duration callbackTimeout() {
        return kernel.timeout();
    }

    @Override
    public Optional<String> label() {
        return Optional.ofNullable(facilities.labels.peekLast());
    }

    @Override
    public Registration label(String label) {
        return scope.add(new CollectionRegistration<>(scope, "label of the log lines", facilities.labels, label));
    }

    @Override
    public Optional<World> world() {
        return facilities.worlds.current();
    }

    @Override
    public void enterWorld(World world) {
        change(Optional.of(world));
    }

    @Override
    public void leaveWorld() {
        change(Optional.empty());
    }

    private void change(Optional<World> world) {
        Optional<World> previous;
        try {
            previous = facilities.worlds.enter(world.orElse(null));
        } catch (BadInput e) {
            throw new IllegalArgumentException(e.getMessage());
        }
        if (!previous.equals(world)) {
            facilities.events().publish(new WorldChanged(previous, world));
        }
    }

    @Override
    public void stop() {
        kernel.beginShutdown();
    }
}
