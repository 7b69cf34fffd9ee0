package dev.lamella.core.facility.service;

import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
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
    /** Each mod's slots, by their place. */
    private final Map<String, List<ServiceSlot>> slots = new HashMap<>();
    /** The constructor of its handles, if it can have any. It is generated at the first look-up. */
    private volatile Optional<Constructor<?>> handles = Optional.empty();

    private volatile boolean generated;

    /** In order. Each change makes another array, so that a look-up needs no lock. */
    volatile Provider[] providers = {};

    ServiceType(Class<?> type, CallTracker tracker) {
        this.type = type;
        this.tracker = tracker;
    }

    synchronized void add(Provider provider) {
        providers = Stream.concat(Stream.of(providers), Stream.of(provider))
                .sorted()
                .toArray(Provider[]::new);
    }

    synchronized void remove(Provider provider) {
        providers = Stream.of(providers).filter(other -> other != provider).toArray(Provider[]::new);
    }

    /** The first of a mod's slots that none of its present services has. */
    synchronized ServiceSlot freeSlot(Scope scope) {
        Set<ServiceSlot> taken = new HashSet<>();
        for (Provider provider : providers) {
            if (provider.gate() == scope.gate() && !provider.hasEnded()) {
                taken.add(provider.slot());
            }
        }
        List<ServiceSlot> own = slots.computeIfAbsent(scope.name(), mod -> new ArrayList<>());
        for (ServiceSlot slot : own) {
            if (!taken.contains(slot)) {
                return slot;
            }
        }
        own.add(new ServiceSlot(tracker, scope.name(), type.getName()));
        return own.get(own.size() - 1);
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
     * Gives the first service, or with a list adds them all to it. A thread that a reload would hold gets the handles of
     * the held mods as they were before it. It gets no plain object of theirs, which nothing would keep from being stopped
     * under it, but waits for the new one.
     */
    @Nullable
    Object lookUp(@Nullable List<Object> all) {
        while (true) {
            Hold hold = tracker.hold();
            Provider[] candidates = providers;
            boolean asBefore = hold.isActive()
                    && Arrays.stream(candidates).anyMatch(provider -> hold.covers(provider.gate()))
                    && hold.holdsThisThread();
            if (asBefore && handles().isEmpty()) {
                hold.await();
                continue;
            }
            Object first = null;
            for (int i = 0; i < candidates.length && first == null; i++) {
                Provider provider = candidates[i];
                Object service =
                        asBefore && hold.covers(provider.gate()) ? asBefore(provider, hold) : provider.service();
                if (all == null) {
                    first = service;
                } else if (service != null) {
                    all.add(service);
                }
            }
            if (hold.isCurrent()) {
                return first;
            }
            if (all != null) {
                all.clear();
            }
        }
    }

    private @Nullable Object asBefore(Provider provider, Hold hold) {
        return hold.wasOpen(provider.gate()) && !provider.hasFailed()
                ? provider.slot().handle(handles().orElseThrow())
                : null;
    }

    /** With {@code wait}, returns only when each watch has heard, even one that another thread is telling. */
    void changed(ScopedRegistration.Caller caller, boolean wait) {
        for (ServiceWatch<?> watch : watches) {
            watch.catchUp(caller, wait);
        }
    }
}
