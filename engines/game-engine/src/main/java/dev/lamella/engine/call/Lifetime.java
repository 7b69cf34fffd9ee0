package dev.lamella.engine.call;

import dev.lamella.api.Registration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Something that ends once: when it is closed, or when the first of its owners goes. */
public final class Lifetime implements Registration {
    private final List<Registration> ends = new ArrayList<>();
    private boolean ended;

    /**
     * Ties it to its owners.
     *
     * @throws IllegalStateException if an owner has gone
     */
    public Lifetime(Owner... owners) {
        Arrays.stream(owners).forEach(Owner::requireOpen);
        for (Owner owner : owners) {
            ends.add(owner.tie(this::close));
        }
    }

    public void onEnd(Registration end) {
        ends.add(end);
    }

    public boolean ended() {
        return ended;
    }

    /** Also lets go of all that it refers to, since another mod may keep the registration. */
    @Override
    public void close() {
        if (!ended) {
            ended = true;
            ends.forEach(Registration::close);
            ends.clear();
        }
    }
}
