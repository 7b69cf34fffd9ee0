package dev.lamella.core.facility.service;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.facility.scope.ThreadCalls;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A service that a mod has registered or declared. */
abstract sealed class Provider extends ScopedRegistration {
    private final ServiceType serviceType;
    private final String description;
    private volatile boolean ended;

    private Provider(Scope scope, ServiceType serviceType, Class<?> type) {
        super(scope);
        this.serviceType = serviceType;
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
    protected final void attach() {
        serviceType.providers.add(this);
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
        serviceType.providers.remove(this);
        serviceType.changed(caller, false);
    }

    /** An object that a mod has handed over. */
    static final class Given extends Provider {
        private final Object service;

        Given(Scope scope, ServiceType serviceType, Class<?> type, Object service) {
            super(scope, serviceType, type);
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

        Declared(
                Scope scope,
                ServiceType serviceType,
                Class<?> type,
                String className,
                Callable<Object> factory,
                Map<ThreadCalls, LazyInstance> makers) {
            super(scope, serviceType, type);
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
        protected void enableEnded() {
            lazy = new LazyInstance();
        }
    }
}
