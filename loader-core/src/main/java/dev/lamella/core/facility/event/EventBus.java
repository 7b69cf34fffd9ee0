package dev.lamella.core.facility.event;

import dev.lamella.api.Cancellable;
import dev.lamella.api.Events;
import dev.lamella.api.Priority;
import dev.lamella.api.Registration;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallStats;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Destination;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.facility.scope.Update;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Delivers events by their class. Everything that is known about a class is attached to that class in a
 * {@link ClassValue}, so it is collected together with the class.
 */
public final class EventBus {
    private static final Listener[] NONE = {};

    private final CallTracker tracker;
    private final AtomicLong changes = new AtomicLong();
    private final ClassValue<Topic> topics = new ClassValue<>() {
        @Override
        protected Topic computeValue(Class<?> type) {
            return new Topic(type);
        }
    };

    /** The listeners of one class. */
    static final class Topic {
        final Class<?> type;
        private final Set<Listener> own = ConcurrentHashMap.newKeySet();
        /** Its own and those of its supertypes, as they were after a number of changes to the bus. */
        private volatile Route route = new Route(-1, NONE, new CallGate[0]);

        Topic(Class<?> type) {
            this.type = type;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Walking an array allocates nothing.
    private record Route(long changes, Listener[] listeners, CallGate[] gates) {}

    public EventBus(CallTracker tracker) {
        this.tracker = tracker;
    }

    public Events forScope(Scope scope) {
        return new ScopeEvents(scope);
    }

    private final class ScopeEvents implements Events, Destination<Topic> {
        private final Scope scope;

        ScopeEvents(Scope scope) {
            this.scope = scope;
        }

        @Override
        public <E> Registration on(Class<E> type, Priority priority, Consumer<? super E> listener) {
            Objects.requireNonNull(priority, "priority");
            Objects.requireNonNull(listener, "listener");
            if (type.isPrimitive()) {
                throw new IllegalArgumentException(
                        "No event is of the primitive type " + type + ". Listen to its box.");
            }
            return scope.add(new Listener(scope, EventBus.this, type, priority, listener));
        }

        /**
         * A reload happens either before all the listeners or after them all, so no listener is skipped or called
         * twice.
         */
        @Override
        public <E> E publish(E event) {
            Topic topic = topics.get(event.getClass());
            if (topic.route.listeners().length > 0
                    || route(topic).listeners().length > 0
                    || scope.update().isActive()) {
                ActiveCall call = tracker.enter(this, topic);
                deliver(event, call, (Listener[]) call.get());
            }
            return event;
        }

        @Override
        public Object announce(Topic topic, ActiveCall call) {
            Route route = route(topic);
            Listener[] listeners = route.listeners();
            CallGate[] gates = route.gates();
            Update update = scope.update();
            if (update.isActive()) {
                listeners = update.visible(List.of(listeners), listener -> listener.gate, scope, call.outer())
                        .toArray(NONE);
                gates = update.complete(
                        topic.type,
                        gatesOf(listeners),
                        earlier -> Stream.of(route(topics.get(earlier)).gates()));
            }
            if (gates.length > 0) {
                call.follow(gates);
            }
            return listeners;
        }
    }

    private static CallGate[] gatesOf(Listener[] listeners) {
        CallGate[] gates = new CallGate[listeners.length];
        for (int i = 0; i < gates.length; i++) {
            gates[i] = listeners[i].gate;
        }
        return gates;
    }

    private static void deliver(Object event, ActiveCall call, Listener... listeners) {
        Cancellable cancellable = event instanceof Cancellable is ? is : null;
        try {
            for (int i = 0; i < listeners.length && (cancellable == null || !cancellable.isCancelled()); i++) {
                listeners[i].hear(event, call, i == 0);
            }
        } finally {
            call.leave();
        }
    }

    /**
     * Publishes by handing out each call with the scope of its listener, for a publisher that must time each one.
     *
     * @param subject the load that the event is about. Of two versions that overlap, neither receives events about the
     *     other
     */
    public void publishThrough(Object event, @Nullable Scope subject, ScopedRegistration.Caller caller) {
        for (Listener listener : route(topics.get(event.getClass())).listeners()) {
            if (listener.gate.isOpen()
                    && (subject == null || !subject.update().separates(subject.gate(), listener.gate))) {
                caller.call(
                        listener.scope(),
                        "a listener of " + event.getClass().getSimpleName(),
                        () -> deliver(event, listener.gate.enterAnyway(), listener));
            }
        }
    }

    private Route route(Topic topic) {
        Route route = topic.route;
        long now = changes.get();
        if (route.changes() != now) {
            Listener[] listeners = collect(topic.type);
            route = new Route(now, listeners, gatesOf(listeners));
            topic.route = route;
        }
        return route;
    }

    private Listener[] collect(Class<?> type) {
        List<Listener> listeners = new ArrayList<>();
        Set<Class<?>> seen = new HashSet<>();
        Deque<Class<?>> supertypes = new ArrayDeque<>(List.of(type, Object.class));
        while (!supertypes.isEmpty()) {
            Class<?> next = supertypes.remove();
            if (seen.add(next)) {
                listeners.addAll(topics.get(next).own);
                Collections.addAll(supertypes, next.getInterfaces());
                if (next.getSuperclass() != null) {
                    supertypes.add(next.getSuperclass());
                }
            }
        }
        Collections.sort(listeners);
        return listeners.toArray(NONE);
    }

    /**
     * Cached routes may keep a listener after it has ended. So an ended listener drops its reference to its mod, and a
     * listener never refers to the bus.
     */
    private static final class Listener extends ScopedRegistration implements Comparable<Listener> {
        private final Topic topic;
        private final CallGate gate;
        private final Priority priority;
        private final AtomicLong changes;
        private final long arrival;
        private final String description;
        private volatile @Nullable Consumer<Object> consumer;

        @SuppressWarnings("unchecked") // The topic hands the listener only instances of the type.
        Listener(Scope scope, EventBus bus, Class<?> type, Priority priority, Consumer<?> consumer) {
            super(scope);
            this.topic = bus.topics.get(type);
            this.changes = bus.changes;
            this.arrival = changes.incrementAndGet();
            this.gate = scope.gate();
            this.priority = priority;
            this.description = "listener of " + type.getName();
            this.consumer = (Consumer<Object>) consumer;
        }

        /**
         * Calls the listener if its gate is open. The call moves on to the listener's mod, unless this is the
         * {@code first} listener, whose mod the call has already entered.
         */
        void hear(Object event, ActiveCall call, boolean first) {
            Consumer<Object> current = (first ? gate.admits(call) : gate.enterNext(call)) ? consumer : null;
            if (current != null) {
                try {
                    call.count(gate, CallStats.Kind.LISTENER);
                    current.accept(event);
                } catch (Throwable failure) {
                    scope.report("A " + description, failure);
                }
            }
        }

        Scope scope() {
            return scope;
        }

        @Override
        public int compareTo(Listener other) {
            int order = priority.compareTo(other.priority);
            order = order != 0 ? order : Long.compare(scope.rank(), other.scope.rank());
            return order != 0 ? order : Long.compare(arrival, other.arrival);
        }

        @Override
        public String describe() {
            return description;
        }

        @Override
        public boolean servesCallers() {
            return true;
        }

        @Override
        protected void attach() {
            topic.own.add(this);
            changes.incrementAndGet();
        }

        @Override
        protected void detach(Caller caller) {
            consumer = null;
            removeAfterReload(() -> {
                topic.own.remove(this);
                changes.incrementAndGet();
            });
        }
    }
}
