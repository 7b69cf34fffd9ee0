package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.ModRuntime;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.api.Types;
import dev.lamella.api.Version;
import dev.lamella.api.World;
import dev.lamella.api.WorldChanged;
import dev.lamella.core.facility.event.EventBus;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.CollectionRegistration;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.operation.Shutdown;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.home.Worlds;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.thread.Debugger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Makes the {@link ModRuntime} of each mod and of the host. */
public final class RuntimeAdapter {
    /** What a runtime is started with, and keeps. */
    public record Facts(
            Version version,
            Platform platform,
            Map<String, String> options,
            Duration timeout,
            Locale locale,
            List<Path> modsFolders,
            Map<String, String> logLevels) {}

    private final Facts facts;
    private final ModRegistry registry;
    private final CallTracker tracker;
    private final ModManagerRegistry managers;
    private final Worlds worlds;
    private final EventBus events;
    private final Shutdown shutdown;
    private final Collection<String> required;
    /** The labels of the log lines; the newest counts. */
    private final Deque<String> labels = new ConcurrentLinkedDeque<>();

    public RuntimeAdapter(
            Facts facts,
            ModRegistry registry,
            CallTracker tracker,
            ModManagerRegistry managers,
            Worlds worlds,
            EventBus events,
            Shutdown shutdown,
            Collection<String> required) {
        this.required = required;
        this.facts = facts;
        this.registry = registry;
        this.tracker = tracker;
        this.managers = managers;
        this.worlds = worlds;
        this.events = events;
        this.shutdown = shutdown;
    }

    public ModRuntime forScope(Scope scope) {
        return new ModRuntime() {
            @Override
            public Version version() {
                return facts.version();
            }

            @Override
            public Platform platform() {
                return facts.platform();
            }

            @Override
            public Set<String> modTypes() {
                return managers.types();
            }

            @Override
            public List<Path> modsFolders() {
                return facts.modsFolders();
            }

            @Override
            public Types types() {
                return new TypesOfAllMods(scope, registry, tracker);
            }

            @Override
            public Map<String, String> logLevels() {
                return facts.logLevels();
            }

            @Override
            public Map<String, String> options() {
                return facts.options();
            }

            @Override
            public Duration callbackTimeout() {
                return facts.timeout();
            }

            @Override
            public boolean isDebuggerAttached() {
                return Debugger.isAttached();
            }

            @Override
            public Locale locale() {
                return facts.locale();
            }

            @Override
            public Optional<String> label() {
                return Optional.ofNullable(labels.peekLast());
            }

            @Override
            public Registration label(String label) {
                return scope.add(new CollectionRegistration<>(scope, "label of the log lines", labels, label));
            }

            @Override
            public Registration requireHealth() {
                if (!scope.isMod()) {
                    throw new IllegalStateException("Only a mod has a health check.");
                }
                return scope.add(new CollectionRegistration<>(scope, "claim on readiness", required, scope.name()));
            }

            @Override
            public Optional<World> world() {
                return worlds.current();
            }

            @Override
            public void enterWorld(World world) {
                change(Optional.of(world), scope);
            }

            @Override
            public void leaveWorld() {
                change(Optional.empty(), scope);
            }

            @Override
            public void stop() {
                shutdown.begin();
            }
        };
    }

    private void change(Optional<World> world, Scope scope) {
        try {
            Optional<World> previous = worlds.enter(world.orElse(null));
            if (!previous.equals(world)) {
                events.forScope(scope).publish(new WorldChanged(previous, world));
            }
        } catch (BadInput e) {
            throw new IllegalArgumentException(e.getMessage());
        }
    }
}
