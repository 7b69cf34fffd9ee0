package dev.lamella.core.facility.service;

import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.facility.scope.SortedArray;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The providers and the watches of one service type. */
final class ServiceType {
    final SortedArray<Provider> providers =
            new SortedArray<>(new Provider[0], Comparator.comparingLong(Provider::rank));
    final List<ServiceWatch<?>> watches = new CopyOnWriteArrayList<>();

    /** With {@code wait}, returns only when each watch has heard, even one that another thread is telling. */
    void changed(ScopedRegistration.Caller caller, boolean wait) {
        for (ServiceWatch<?> watch : watches) {
            watch.catchUp(caller, wait);
        }
    }
}
