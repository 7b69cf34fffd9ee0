package dev.lamella.core.lifecycle;

import dev.lamella.core.command.CommandTable;
import dev.lamella.core.event.EventBus;
import dev.lamella.core.home.Worlds;
import dev.lamella.core.scope.Visitors;
import dev.lamella.core.service.ServiceRegistry;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What all the mods of one runtime share. */
public final class Facilities {
    public final Visitors visitors = new Visitors();
    public final ServiceRegistry services = new ServiceRegistry();
    public final EventBus events = new EventBus(visitors);
    public final CommandTable commands = new CommandTable();
    final Worlds worlds;
    final Map<String, String> options;
    /** The labels of the log lines; the newest counts. */
    final Deque<String> labels = new ConcurrentLinkedDeque<>();

    public Facilities(Worlds worlds, Map<String, String> options) {
        this.worlds = worlds;
        this.options = Map.copyOf(options);
    }
}
