package dev.lamella.core.facility.event;

import dev.lamella.api.Priority;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.Scope;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An event listener, with its place in the order. Cached lists may keep it after it has ended, so it then lets go of its mod. */
final class Listener implements Comparable<Listener> {
    private final Scope scope;
    private final CallGate gate;
    private final Priority priority;
    private final long arrival;
    private final String name;
    private volatile @Nullable Consumer<Object> consumer;

    Listener(Scope scope, Priority priority, long arrival, String name, Consumer<Object> consumer) {
        this.scope = scope;
        this.gate = scope.gate();
        this.priority = priority;
        this.arrival = arrival;
        this.name = name;
        this.consumer = consumer;
    }

    /** Calls the listener if its gate is open, as the next mod of a call, or as the {@code first}, in which it is already. */
    void hear(Object event, ActiveCall call, boolean first) {
        Consumer<Object> current = (first ? gate.admits(call) : gate.enterNext(call)) ? consumer : null;
        if (current != null) {
            try {
                current.accept(event);
            } catch (Throwable failure) {
                scope.report(name, failure);
            }
        }
    }

    Scope scope() {
        return scope;
    }

    void silence() {
        consumer = null;
    }

    @Override
    public int compareTo(Listener other) {
        int order = priority.compareTo(other.priority);
        order = order != 0 ? order : Long.compare(scope.rank(), other.scope.rank());
        return order != 0 ? order : Long.compare(arrival, other.arrival);
    }
}
