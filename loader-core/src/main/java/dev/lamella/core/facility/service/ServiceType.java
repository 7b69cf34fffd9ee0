package dev.lamella.core.facility.service;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.facility.scope.Update;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The providers, the handles and the watches of one service type. */
final class ServiceType {
    final Class<?> type;

    final List<ServiceWatch<?>> watches = new CopyOnWriteArrayList<>();

    private final CallTracker tracker;
    /** By the name of the mod. */
    private final Map<String, ServiceSlots> slots = new HashMap<>();
    /** The constructor of its handles, if it can have any. It is generated at the first look-up. */
    private volatile Optional<Constructor<?>> handles = Optional.empty();

    private volatile boolean generated;

    private final Set<Provider> registered = new LinkedHashSet<>();
    /** The providers in order, so that a look-up needs no lock. A change drops it, and the next look-up makes another. */
    private volatile Provider @Nullable [] sorted;

    ServiceType(Class<?> type, CallTracker tracker) {
        this.type = type;
        this.tracker = tracker;
    }

    synchronized void add(Provider provider) {
        registered.add(provider);
        sorted = null;
    }

    synchronized void remove(Provider provider) {
        registered.remove(provider);
        sorted = null;
    }

    Provider[] providers() {
        Provider[] known = sorted;
        return known != null ? known : sort();
    }

    private synchronized Provider[] sort() {
        Provider[] all = registered.toArray(new Provider[0]);
        Arrays.sort(all);
        sorted = all;
        return all;
    }

    synchronized ServiceSlots slotsOf(String mod) {
        return slots.computeIfAbsent(
                mod, unused -> new ServiceSlots(() -> new ServiceSlot(tracker, mod, type.getName())));
    }

    /** What a user gets for a provider's service: its handle, where the type allows one. */
    Object offer(Provider provider, Object service) {
        Optional<Constructor<?>> constructor = handles();
        return constructor.isPresent() ? provider.slot().handle(constructor.get()) : service;
    }

    private Optional<Constructor<?>> handles() {
        if (!generated) {
            handles = HandleClass.generate(type);
            generated = true;
        }
        return handles;
    }

    /**
     * Returns the first service or, if {@code all} is given, adds all the services to that list. This method waits for
     * an update of any mod that provides such a service.
     *
     * @param name the name that the service must have, if any
     */
    @Nullable
    Object lookUp(ClassValue<ServiceType> allTypes, Scope caller, @Nullable String name, @Nullable List<Object> all) {
        Hold hold = tracker.hold();
        if (!hold.update().isActive()) {
            Object first = collect(providers(name), all);
            if (hold.isCurrent()) {
                return first;
            } else if (all != null) {
                all.clear();
            }
        }
        ActiveCall call = tracker.enter((scope, entered) -> announce(allTypes, scope, name, entered), caller);
        try {
            return collect((Provider[]) call.get(), all);
        } finally {
            call.leave();
        }
    }

    private Provider[] providers(@Nullable String name) {
        return name == null
                ? providers()
                : Stream.of(providers()).filter(one -> name.equals(one.name)).toArray(Provider[]::new);
    }

    private Object announce(ClassValue<ServiceType> allTypes, Scope caller, @Nullable String name, ActiveCall call) {
        Update update = caller.update();
        List<Provider> candidates = update.visible(List.of(providers(name)), Provider::gate, caller, call.outer());
        CallGate[] gates = update.complete(
                type,
                candidates.stream().map(Provider::gate).toArray(CallGate[]::new),
                earlier -> Stream.of(allTypes.get(earlier).providers(name)).map(Provider::gate));
        if (gates.length > 0) {
            call.lookAt(gates);
        }
        return candidates.toArray(new Provider[0]);
    }

    private static @Nullable Object collect(Provider[] candidates, @Nullable List<Object> all) {
        for (Provider provider : candidates) {
            Object service = provider.service();
            if (service != null && all == null) {
                return service;
            } else if (service != null && all != null) {
                all.add(service);
            }
        }
        return null;
    }

    /**
     * Notifies the watches. With {@code wait}, returns only when each watch has been notified, even a watch that
     * another thread is notifying.
     */
    void changed(ScopedRegistration.Caller caller, boolean wait) {
        for (ServiceWatch<?> watch : watches) {
            watch.catchUp(caller, wait);
        }
    }
}
