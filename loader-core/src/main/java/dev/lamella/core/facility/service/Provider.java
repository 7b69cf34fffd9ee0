package dev.lamella.core.facility.service;

import dev.lamella.api.Priority;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.facility.scope.ThreadCalls;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A service that a mod has registered or declared. */
abstract sealed class Provider extends ScopedRegistration implements Comparable<Provider> {
    private final ServiceType serviceType;
    private final Priority priority;
    private final int order;
    private final String description;
    private volatile @Nullable ServiceSlot slot;
    private volatile boolean ended;

    private Provider(Scope scope, ServiceType serviceType, Priority priority, int order) {
        super(scope);
        this.serviceType = serviceType;
        this.priority = priority;
        this.order = order;
        this.description = "service " + serviceType.type.getName();
    }

    /** The service or its handle, if this thread may have it now. */
    final @Nullable Object service() {
        Object service = scope.gate().admits() && !ended ? instance() : null;
        return service == null ? null : serviceType.offer(this, service);
    }

    /** The service, if it is open to all. */
    final @Nullable Object publicService() {
        return scope.gate().isOpen() ? service() : null;
    }

    /** The provider's own object. */
    abstract @Nullable Object instance();

    /** Whether the last try to make the service has failed. */
    boolean hasFailed() {
        return false;
    }

    final boolean hasEnded() {
        return ended;
    }

    final CallGate gate() {
        return scope.gate();
    }

    final ServiceSlot slot() {
        return Objects.requireNonNull(slot);
    }

    @Override
    public final int compareTo(Provider other) {
        int first = priority.compareTo(other.priority);
        first = first != 0 ? first : Integer.compare(order, other.order);
        return first != 0 ? first : Long.compare(scope.rank(), other.scope.rank());
    }

    @Override
    public final String describe() {
        return description;
    }

    @Override
    protected final void attach() {
        slot = serviceType.freeSlot(scope);
        slot().occupy(this);
        serviceType.add(this);
    }

    @Override
    public final void gateChanged(Caller caller) {
        if (!serviceType.watches.isEmpty() && scope.gate().isOpen() && this instanceof Declared) {
            // Its constructor is this mod's code, whichever watch would come to need it first.
            caller.call(scope, "making its " + description, this::service);
        }
        serviceType.changed(caller, scope.hasStopped());
    }

    @Override
    protected final void detach(Caller caller) {
        ended = true;
        // Its handle works until the watchers have heard.
        serviceType.changed(caller, false);
        removeAfterReload(() -> {
            serviceType.remove(this);
            slot().vacate(this);
        });
    }

    /** An object that a mod has handed over. */
    static final class Given extends Provider {
        private final Object service;

        Given(Scope scope, ServiceType serviceType, Priority priority, int order, Object service) {
            super(scope, serviceType, priority, order);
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
        private final Map<ThreadCalls, LazyInstance> makers;
        /** Replaced at each disable, so that a constructor that hangs holds up no later enable. */
        private volatile LazyInstance lazy = new LazyInstance();

        private volatile boolean failed;

        Declared(
                Scope scope,
                ServiceType serviceType,
                String className,
                Callable<Object> factory,
                Map<ThreadCalls, LazyInstance> makers) {
            super(scope, serviceType, Priority.NORMAL, 0);
            this.className = className;
            this.factory = factory;
            this.makers = makers;
        }

        @Override
        @Nullable
        Object instance() {
            Object made = lazy.made();
            // A disable waits for this call, and only then replaces the instance.
            ActiveCall call = made == null ? scope.gate().enter() : null;
            if (call == null) {
                return made;
            }
            try {
                return lazy.make(scope.calls(), makers, this::construct);
            } finally {
                call.leave();
            }
        }

        private @Nullable Object construct() {
            try {
                Object made = factory.call();
                failed = false;
                return made;
            } catch (Throwable failure) {
                failed = true;
                scope.report("Making the service " + className, failure);
                return null;
            }
        }

        @Override
        boolean hasFailed() {
            return failed;
        }

        @Override
        protected void enableEnded() {
            lazy = new LazyInstance();
        }
    }
}
