package dev.lamella.core.facility.service;

import dev.lamella.api.Priority;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.facility.scope.ThreadCalls;
import java.lang.reflect.Proxy;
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

    final @Nullable String name;
    /** Whether it has been matched with the services of the enable before. */
    boolean matched;

    private Provider(Scope scope, ServiceType serviceType, @Nullable String name, Priority priority, int order) {
        super(scope);
        this.name = name;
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

    /** The provider's own object. */
    abstract @Nullable Object instance();

    /** The name of its class, if that says which service it is; else empty. */
    abstract String className();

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
        serviceType.slotsOf(scope.name()).add(this, scope);
        serviceType.add(this);
    }

    final void take(ServiceSlot own) {
        slot = own;
        own.occupy(this);
    }

    /** Takes over another handle. The one that it has had so far leads to the same place. */
    final void moveTo(ServiceSlot lasting) {
        ServiceSlot own = slot();
        take(lasting);
        own.forwardTo(lasting);
    }

    @Override
    protected final void enableSucceeded() {
        if (name == null && !matched) {
            serviceType.slotsOf(scope.name()).match(gate(), scope.update());
        }
    }

    @Override
    protected final void unstaged() {
        serviceType.slotsOf(scope.name()).unstage(this);
    }

    @Override
    public final void retire(Caller caller) {
        serviceType.slotsOf(scope.name()).remove(this, true);
        serviceType.changed(caller, true);
    }

    @Override
    public final boolean servesCallers() {
        return true;
    }

    @Override
    protected void enableEnded() {
        matched = false;
    }

    @Override
    public final void gateChanged(Caller caller) {
        if (!serviceType.watches.isEmpty() && scope.gate().isEnabled() && this instanceof Declared) {
            // Its constructor is this mod's code, whichever watch would come to need it first.
            caller.call(scope, "making its " + description, this::service);
        }
        serviceType.changed(caller, scope.hasStopped());
    }

    @Override
    protected final void detach(Caller caller) {
        ended = true;
        serviceType.slotsOf(scope.name()).remove(this, scope.hasStopped());
        // Its handle works until the watchers have been notified.
        serviceType.changed(caller, false);
        removeAfterReload(() -> {
            serviceType.remove(this);
            slot().vacate(this);
        });
    }

    /** An object that a mod has handed over. */
    static final class Given extends Provider {
        private final Object service;

        Given(
                Scope scope,
                ServiceType serviceType,
                @Nullable String name,
                Priority priority,
                int order,
                Object service) {
            super(scope, serviceType, name, priority, order);
            this.service = service;
        }

        @Override
        Object instance() {
            return service;
        }

        @Override
        String className() {
            Class<?> type = service.getClass();
            // The compiler and the JDK give these classes arbitrary numbers as part of their names.
            return type.isHidden() || Proxy.isProxyClass(type) || type.isAnonymousClass() ? "" : type.getName();
        }
    }

    /** A {@code provides} clause. */
    static final class Declared extends Provider {
        private final String className;
        private final Callable<Object> factory;
        private final Map<ThreadCalls, LazyInstance> makers;
        /** Replaced at each disable, so that a constructor that hangs holds up no later enable. */
        private volatile LazyInstance lazy = new LazyInstance();

        Declared(
                Scope scope,
                ServiceType serviceType,
                String className,
                Callable<Object> factory,
                Map<ThreadCalls, LazyInstance> makers) {
            super(scope, serviceType, null, Priority.NORMAL, 0);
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
                return factory.call();
            } catch (Throwable failure) {
                scope.report("Making the service " + className, failure);
                return null;
            }
        }

        @Override
        String className() {
            return className;
        }

        @Override
        protected void enableEnded() {
            super.enableEnded();
            lazy = new LazyInstance();
        }
    }
}
