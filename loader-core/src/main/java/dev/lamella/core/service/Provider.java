package dev.lamella.core.service;

import dev.lamella.core.scope.Scope;
import dev.lamella.core.scope.Visit;
import dev.lamella.core.scope.WayIn;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One mod's offer of one service. */
abstract sealed class Provider extends WayIn {
    private final Slot slot;
    private final String description;
    private volatile boolean ended;

    private Provider(Scope scope, Slot slot, Class<?> type) {
        super(scope);
        this.slot = slot;
        this.description = "service " + type.getName();
    }

    /** The service, if this thread may have it now. */
    final @Nullable Object service() {
        return scope.gate().admits() && !ended ? instance() : null;
    }

    /** The service, if it is open to all. */
    final @Nullable Object publicService() {
        return scope.gate().isOpen() ? service() : null;
    }

    abstract @Nullable Object instance();

    final long rank() {
        return scope.rank();
    }

    @Override
    public final String describe() {
        return description;
    }

    @Override
    public final boolean callsMods() {
        return true;
    }

    @Override
    protected final void attach() {
        slot.providers.add(this);
    }

    @Override
    protected void gateMoved() {
        slot.changed(scope.hasStopped());
    }

    @Override
    protected final void detach() {
        ended = true;
        slot.providers.remove(this);
        slot.changed(false);
    }

    /** An object that a mod has handed over. */
    static final class Given extends Provider {
        private final Object service;

        Given(Scope scope, Slot slot, Class<?> type, Object service) {
            super(scope, slot, type);
            this.service = service;
        }

        @Override
        Object instance() {
            return service;
        }
    }

    /** A {@code provides} clause. */
    static final class Declared extends Provider {
        private final String className;
        private final Callable<Object> factory;
        private final Map<Thread, Making> makers;
        /** Replaced at each disable, so that a constructor that hangs holds up no later enable. */
        private volatile Making making = new Making();

        Declared(
                Scope scope,
                Slot slot,
                Class<?> type,
                String className,
                Callable<Object> factory,
                Map<Thread, Making> makers) {
            super(scope, slot, type);
            this.className = className;
            this.factory = factory;
            this.makers = makers;
        }

        @Override
        @Nullable
        Object instance() {
            Object made = making.made();
            // A disable waits for this visit, and only then replaces the making.
            Visit visit = made == null ? scope.gate().enter() : null;
            if (visit == null) {
                return made;
            }
            try {
                return making.make(makers, this::construct);
            } finally {
                visit.leave();
            }
        }

        private @Nullable Object construct() {
            try {
                return factory.call();
            } catch (Throwable failure) {
                scope.report("Making the service " + className, failure);
                return null;
            }
        }

        @Override
        protected void enableEnded() {
            making = new Making();
        }
    }
}
