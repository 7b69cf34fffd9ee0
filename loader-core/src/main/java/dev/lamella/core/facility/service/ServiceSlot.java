package dev.lamella.core.facility.service;

import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Hold;
import java.lang.reflect.Constructor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lasting target of one service handle. A reload puts the mod's new provider into it. Its handle calls {@link
 * #get} before each method of the service, and {@link #run} after it.
 */
final class ServiceSlot implements Supplier<Object>, Runnable {
    private final CallTracker tracker;
    private final String mod;
    private final String typeName;
    private final AtomicReference<@Nullable Provider> provider = new AtomicReference<>();
    private volatile @Nullable Object handle;

    ServiceSlot(CallTracker tracker, String mod, String typeName) {
        this.tracker = tracker;
        this.mod = mod;
        this.typeName = typeName;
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
            Object made = handle != null ? handle : constructor.newInstance(this, this);
            handle = made;
            return made;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make a handle for " + typeName, e);
        }
    }

    /** Begins a call, after any reload, and gives the service. A thread that is inside the mod can call it while it stops. */
    @Override
    public Object get() {
        while (true) {
            Hold hold = tracker.hold();
            Provider present = provider.get();
            if (present == null) {
                throw unavailable(mod + " no longer provides it");
            }
            CallGate gate = present.gate();
            ActiveCall call = tracker.current().begin();
            boolean open = gate.enterNext(call) || gate.isAround(call);
            if (hold.admitOrWait(call)) {
                Object service = open ? present.instance() : null;
                if (service != null) {
                    return service;
                }
                call.leave();
                throw unavailable(mod + (open ? " could not make it" : " is not enabled"));
            }
        }
    }

    /** Ends the call. */
    @Override
    public void run() {
        tracker.current().leave();
    }

    private ServiceUnavailableException unavailable(String cause) {
        return new ServiceUnavailableException(mod, "The service " + typeName + " is unavailable: " + cause + ".");
    }

    @Override
    public String toString() {
        return typeName + " of " + mod;
    }
}
