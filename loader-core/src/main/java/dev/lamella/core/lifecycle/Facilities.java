package dev.lamella.core.lifecycle;

import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.facility.event.EventBus;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.service.ServiceRegistry;
import dev.lamella.core.support.home.Worlds;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** What all the mods of one runtime share. */
public final class Facilities {
    public final CallTracker tracker = new CallTracker();
    public final CommandTable commands = new CommandTable();
    final Worlds worlds;
    final Map<String, String> options;
    /** The labels of the log lines; the newest counts. */
    final Deque<String> labels = new ConcurrentLinkedDeque<>();

    private @Nullable ServiceRegistry services;
    private volatile @Nullable EventBus events;

    public Facilities(Worlds worlds, Map<String, String> options) {
        this.worlds = worlds;
        this.options = Map.copyOf(options);
    }

    synchronized ServiceRegistry services() {
        services = services != null ? services : new ServiceRegistry();
        return services;
    }

    synchronized EventBus events() {
        EventBus bus = events != null ? events : new EventBus(tracker);
        events = bus;
        return bus;
    }

    /** Whether anybody listens to events of a class. */
    boolean isHeard(Class<?> type) {
        EventBus bus = events;
        return bus != null && bus.isHeard(type);
    }
}
