package dev.lamella.core.facility.scope;

/** One call that has been seen inside a mod. Two sightings are equal if they are of the same stay of the same call. */
public record CallSighting(Thread thread, ActiveCall call, int serial, Scope scope) {
    /** Whether the call is still there. */
    public boolean isCurrent() {
        return call.scope() == scope && call.serial == serial;
    }
}
