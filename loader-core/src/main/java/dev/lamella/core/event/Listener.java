package dev.lamella.core.event;

import dev.lamella.api.Priority;
import dev.lamella.core.scope.Scope;
import dev.lamella.core.scope.Visit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One listener in the routes. A route is rebuilt only on its next use, so a listener that has ended holds nothing. */
final class Listener implements Comparable<Listener> {
    private record Target(Scope scope, String name, Consumer<Object> consumer) {}

    private final Priority priority;
    private final long rank;
    private final long arrival;
    private volatile @Nullable Target target;

    Listener(Scope scope, Priority priority, long arrival, String name, Consumer<Object> consumer) {
        this.priority = priority;
        this.rank = scope.rank();
        this.arrival = arrival;
        this.target = new Target(scope, name, consumer);
    }

    void hear(Object event) {
        Target current = target;
        Visit visit = current == null ? null : current.scope().gate().enter();
        if (current == null || visit == null) {
            return;
        }
        // The mod may have been disabled and enabled again since the first look, and this listener ended with that.
        if (target == null) {
            visit.leave();
        } else {
            current.scope().tell(visit, current.name(), current.consumer(), event);
        }
    }

    /** The scope of its mod, unless it has ended. */
    @Nullable
    Scope scope() {
        Target current = target;
        return current == null ? null : current.scope();
    }

    void silence() {
        target = null;
    }

    @Override
    public int compareTo(Listener other) {
        int order = priority.compareTo(other.priority);
        order = order != 0 ? order : Long.compare(rank, other.rank);
        return order != 0 ? order : Long.compare(arrival, other.arrival);
    }
}
