package dev.lamella.core.lifecycle;

import dev.lamella.api.Events;
import dev.lamella.api.Services;
import dev.lamella.core.facility.scope.Scope;
import org.jspecify.annotations.Nullable;

/** The events and the services as one mod, or the host, has them. Each is made on first use, and then costs a field read. */
public final class Outlets {
    private final Facilities facilities;
    private final Scope scope;
    private volatile @Nullable Events events;
    private volatile @Nullable Services services;

    public Outlets(Facilities facilities, Scope scope) {
        this.facilities = facilities;
        this.scope = scope;
    }

    public Events events() {
        Events known = events;
        if (known == null) {
            known = facilities.events().forScope(scope);
            events = known;
        }
        return known;
    }

    public Services services() {
        Services known = services;
        if (known == null) {
            known = facilities.services().forScope(scope);
            services = known;
        }
        return known;
    }
}
