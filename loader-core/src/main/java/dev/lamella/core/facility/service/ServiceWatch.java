package dev.lamella.core.facility.service;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.facility.scope.ThreadCalls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Notifies one mod about the services of one type. It compares the current services with those that it has reported, so
 * changes that race with each other still reach the mod as pairs of {@code added} and {@code removed}.
 */
final class ServiceWatch<T> extends ScopedRegistration {
    private static final long PAUSE_NANOS = 100_000;

    private final ServiceType serviceType;
    private final Class<T> type;
    private final Consumer<? super T> added;
    private final Consumer<? super T> removed;
    /** Counts the requests to catch up. The thread that raises it from 0 serves them all, so none waits for another. */
    private final AtomicInteger requests = new AtomicInteger();

    private final Map<Provider, T> told = new LinkedHashMap<>();
    private volatile @Nullable ThreadCalls teller;
    private volatile boolean ended;

    ServiceWatch(
            Scope scope,
            ServiceType serviceType,
            Class<T> type,
            Consumer<? super T> added,
            Consumer<? super T> removed) {
        super(scope);
        this.serviceType = serviceType;
        this.type = type;
        this.added = added;
        this.removed = removed;
    }

    @Override
    public String describe() {
        return "watch of " + type.getName();
    }

    @Override
    protected void attach() {
        serviceType.watches.add(this);
    }

    @Override
    public void gateChanged(Caller caller) {
        catchUp(caller, scope.hasStopped());
    }

    @Override
    protected void detach(Caller caller) {
        ended = true;
        catchUp(caller, false);
    }

    /** Notifies the mod of the changes. The time that this takes counts against the watching mod, not the provider. */
    void catchUp(Caller caller, boolean wait) {
        caller.call(scope, "its " + describe(), () -> catchUp(wait));
    }

    /** Only a disable waits, so that {@code removed} comes before {@code onDisable}; its time-out ends the wait. */
    private void catchUp(boolean wait) {
        if (requests.getAndIncrement() == 0) {
            for (int served = 1; served > 0; served = requests.addAndGet(-served)) {
                teller = scope.calls();
                reconcile();
                teller = null;
            }
            return;
        }
        while (wait && requests.get() > 0 && canWaitFor(teller)) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    private boolean canWaitFor(@Nullable ThreadCalls other) {
        return !Thread.currentThread().isInterrupted()
                && (other == null
                        || (other != scope.calls() && !other.isAwaitingOperation() && !other.isThreadAbandoned()));
    }

    /**
     * Reports a removal from inside the provider's mod, whose gate has closed, so that the watcher can still call the
     * handle.
     */
    private void tellRemoved(Provider provider, T service) {
        ActiveCall inProvider = provider.gate().enterAnyway();
        try {
            scope.tell(scope.gate().enterAnyway(), "A " + describe(), removed, service);
        } finally {
            inProvider.leave();
        }
    }

    private void reconcile() {
        boolean last = ended;
        ActiveCall call = last ? null : scope.gate().enter(true);
        try {
            Map<Provider, T> present = new LinkedHashMap<>();
            List<Provider> providers = call == null ? List.of() : List.of(serviceType.providers());
            for (Provider provider : scope.update().visible(providers, Provider::gate, scope, null)) {
                boolean isThere = scope.isStaged()
                        ? provider.gate().isEnabled()
                        : provider.gate().isOpen();
                Object service = isThere ? provider.service() : null;
                if (service != null) {
                    present.put(provider, type.cast(service));
                }
            }
            for (Map.Entry<Provider, T> known : List.copyOf(told.entrySet())) {
                T service = known.getValue();
                if (present.get(known.getKey()) != service) {
                    told.remove(known.getKey());
                    tellRemoved(known.getKey(), service);
                }
            }
            present.forEach((provider, service) -> {
                if (told.putIfAbsent(provider, service) == null) {
                    scope.tell(scope.gate().enterAnyway(), "A " + describe(), added, service);
                }
            });
        } finally {
            if (call != null) {
                call.leave();
            }
            if (last) {
                // Remove the watch only now, so that a provider's disable still waits for the notifications that a
                // closing watch has yet to receive.
                serviceType.watches.remove(this);
            }
        }
    }
}
