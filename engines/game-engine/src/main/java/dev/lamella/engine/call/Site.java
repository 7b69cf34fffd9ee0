package dev.lamella.engine.call;

import dev.lamella.api.ModContext;
import java.util.concurrent.TimeUnit;

/** A place in a game's code that the engine calls: a line of the profile, and a source of failures. */
public final class Site {
    private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Owner owner;
    private final String name;
    private long failures;
    private long loggedAt;

    Site(Owner owner, String name) {
        this.owner = owner;
        this.name = name;
    }

    public Owner owner() {
        return owner;
    }

    public String name() {
        return name;
    }

    /** Counts a run that has ended well, for the probation of the mod. */
    void succeeded() {
        if (owner.loader() instanceof ModContext.Source mod) {
            mod.context().countCall(0, null);
        }
    }

    /** Logs the first failure, and then one a minute with the count so far. */
    public void failed(Throwable failure) {
        if (owner.loader() instanceof ModContext.Source mod) {
            mod.context().countCall(0, name + " threw " + failure.getClass().getName());
        }
        long now = System.nanoTime();
        if (++failures == 1) {
            loggedAt = now;
            owner.log().error("{} threw. If it throws again, that is logged once a minute.", name, failure);
        } else if (now - loggedAt >= QUIET_NANOS) {
            loggedAt = now;
            owner.log().error("{} has thrown {} times", name, failures, failure);
        }
    }

    @Override
    public String toString() {
        return name + " of " + owner.mod();
    }
}
