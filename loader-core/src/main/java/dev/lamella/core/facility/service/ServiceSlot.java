package dev.lamella.core.facility.service;

import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallStats;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Destination;
import java.lang.reflect.Constructor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lasting target of one service handle. A reload puts the mod's new provider into it. Its handle calls {@link
 * #get} before each method of the service.
 */
final class ServiceSlot implements Supplier<ActiveCall>, Destination<ServiceSlot> {
    private final CallTracker tracker;
    private final String mod;
    private final String typeName;
    private volatile AtomicReference<@Nullable Provider> provider = new AtomicReference<>();
    private volatile @Nullable Object handle;

    ServiceSlot(CallTracker tracker, String mod, String typeName) {
        this.tracker = tracker;
        this.mod = mod;
        this.typeName = typeName;
    }

    @Nullable
    Provider provider() {
        return provider.get();
    }

    /** From now on its handle reaches whatever the other's does. */
    void forwardTo(ServiceSlot other) {
        provider = other.provider;
    }

    void occupy(Provider next) {
        provider.set(next);
    }

    void vacate(Provider leaving) {
        provider.compareAndSet(leaving, null);
    }

    Object handle(Constructor<?> constructor) {
        Object known = handle;
        return known != null ? known : makeHandle(constructor);
    }

    private synchronized Object makeHandle(Constructor<?> constructor) {
        try {
            Object made = handle != null ? handle : constructor.newInstance(this);
            handle = made;
            return made;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make a handle for " + typeName, e);
        }
    }

    /** Begins a call, after any reload, with the service as its target. A thread that is inside the mod can call it while it stops. */
    @Override
    public ActiveCall get() {
        ActiveCall call = tracker.enter(this, this);
        try {
            if (!(call.target() instanceof Provider present)) {
                throw unavailable(
                        mod
                                + " no longer provides it, or provides several services of that type that have no name to distinguish them");
            }
            boolean open = present.gate().admits(call) || present.gate().isAround(call);
            Object service = open ? present.instance() : null;
            if (service == null) {
                throw unavailable(mod + (open ? " could not make it" : " is not enabled"));
            }
            call.setTarget(service);
            call.count(present.gate(), CallStats.Kind.SERVICE);
            return call;
        } catch (Throwable e) {
            call.leave();
            throw e;
        }
    }

    @Override
    public @Nullable Object announce(ServiceSlot slot, ActiveCall call) {
        Provider present = provider.get();
        if (present != null) {
            call.moveTo(present.gate());
        }
        return present;
    }

    private ServiceUnavailableException unavailable(String cause) {
        return new ServiceUnavailableException(mod, "The service " + typeName + " is unavailable: " + cause + ".");
    }

    @Override
    public String toString() {
        return typeName + " of " + mod;
    }
}
