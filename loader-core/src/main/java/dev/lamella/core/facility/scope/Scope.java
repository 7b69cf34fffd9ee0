package dev.lamella.core.facility.scope;

import dev.lamella.core.support.text.ErrorText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.MarkerFactory;
import org.slf4j.event.Level;

/**
 * Holds everything that one load of a mod has registered or owns. The lifecycle moves the scope through its phases, and
 * takes from it whatever is due to be released. The scope never calls mod code while it holds its lock.
 */
public final class Scope {
    private enum Phase {
        /** Up to the first enable. */
        LOADING,
        /** From {@code onEnable} on. */
        ACTIVE,
        /** The gate has closed, and running calls and {@code onDisable} are finishing. */
        STOPPING,
        DISABLED,
        GONE
    }

    private static final String LIFECYCLE = "lamella.lifecycle";

    private final SecretValues secrets;
    private final String name;
    private final long rank;
    private final CallTracker tracker;
    private final CallGate gate;
    private final Set<ScopedRegistration> registrations = new LinkedHashSet<>();
    private final List<AutoCloseable> ownedUntilUnload = new ArrayList<>();
    private final List<AutoCloseable> ownedUntilDisable = new ArrayList<>();
    private final List<AutoCloseable> ownedInLastCallback = new ArrayList<>();
    private @Nullable ThreadCalls callbackThread;
    private final CallErrors errors = new CallErrors(this);
    private final AtomicInteger droppedTasks = new AtomicInteger();
    private Phase phase = Phase.LOADING;
    private volatile boolean staged;
    private volatile long turn;
    private long registeredForCallers;
    private volatile @Nullable Logger logger;

    /** {@code rank} is the mod's place in the load order, from 1; 0 for the runtime and the host. */
    public Scope(String name, long rank, @Nullable ClassLoader loader, CallTracker tracker) {
        this.name = name;
        this.rank = rank;
        this.secrets = new SecretValues(tracker.secrets());
        this.tracker = tracker;
        this.gate = new CallGate(this, tracker, loader);
    }

    /** The scope of the runtime or of the host, which is open from the start until the shutdown. */
    public static Scope alwaysOpen(String name, CallTracker tracker) {
        var scope = new Scope(name, 0, Thread.currentThread().getContextClassLoader(), tracker);
        scope.beginEnable();
        scope.finishEnable();
        return scope;
    }

    public String name() {
        return name;
    }

    public long rank() {
        return rank;
    }

    /** False for the runtime's and the host's own. */
    public boolean isMod() {
        return rank > 0;
    }

    /** The calling thread, as this runtime knows it. */
    public ThreadCalls calls() {
        return tracker.current();
    }

    /** The runtime's present hold. */
    public Hold hold() {
        return tracker.hold();
    }

    /** The runtime's present update. */
    public Update update() {
        return tracker.hold().update;
    }

    /** Whether this load is starting beside an old version, which still has the mod's handles and the names of its commands. */
    public boolean isStaged() {
        return staged;
    }

    /** Marks this load as staged. Called before {@code onLoad}. */
    public void stage() {
        staged = true;
    }

    /**
     * Takes the place of the old version. If the mod is enabled by now, the caller must then notify each registration.
     */
    public synchronized void unstage() {
        staged = false;
        for (ScopedRegistration registration : registrations) {
            registration.unstaged();
        }
        if (gate.isEnabled()) {
            finishEnable();
        }
    }

    /** Returns the mod's position in the order of a start-up whose callbacks run in parallel; 0 at any other time. */
    public long turn() {
        return turn;
    }

    public void setTurn(long turn) {
        this.turn = turn;
    }

    /** A number that is higher than any before it in this runtime. */
    public long nextTurn() {
        return tracker.turns.incrementAndGet();
    }

    public CallGate gate() {
        return gate;
    }

    public Logger logger() {
        Logger known = logger;
        if (known == null) {
            known = LoggerFactory.getLogger("mod." + name);
            logger = known;
        }
        return known;
    }

    /** Returns the name that the log uses for this scope when it requests an operation. */
    public String asRequester() {
        return isMod() ? "the mod " + name : "the host";
    }

    /** Returns the secret settings that are masked in the runtime's reports of this mod's failures. */
    public SecretValues secrets() {
        return secrets;
    }

    public CallErrors errors() {
        return errors;
    }

    /** Logs, under the mod's name, what its code has thrown. */
    public void report(String what, Throwable failure) {
        report(what, failure, false);
    }

    /** Reports a failure. With {@code lifecycle}, the log entry is marked as in {@link #logLifecycle}. */
    void report(String what, Throwable failure, boolean lifecycle) {
        errors.add();
        logFailure(what, failure, lifecycle);
    }

    void logFailure(String what, Throwable failure, boolean lifecycle) {
        try {
            errors.describe(failure);
            String trace = secrets.maskedTrace(failure);
            log(
                    Level.ERROR,
                    lifecycle,
                    what + " failed" + (trace == null ? "" : "\n" + trace),
                    trace == null ? failure : null);
        } catch (Throwable unprintable) {
            log(Level.ERROR, lifecycle, what + " failed: " + secrets.mask(ErrorText.describe(failure)));
        }
    }

    /**
     * Logs a report on the mod's lifecycle, and never throws. A marker lets a log back end distinguish the report from
     * the mod's own messages, so that a flood of those messages cannot hide it.
     */
    public void logLifecycle(Level level, String message) {
        log(level, true, message);
    }

    private void log(Level level, boolean lifecycle, String message) {
        try {
            log(level, lifecycle, message, null);
        } catch (RuntimeException | Error logFailure) {
            // A broken back end must not keep a mod from being stopped.
        }
    }

    private void log(Level level, boolean lifecycle, String message, @Nullable Throwable cause) {
        Marker marker = lifecycle ? MarkerFactory.getMarker(LIFECYCLE) : null;
        if (level == Level.ERROR) {
            logger().error(marker, message, cause);
        } else {
            logger().warn(marker, message, cause);
        }
    }

    /** Calls one of the mod's listeners if its gate is open, and logs what it throws. */
    public <T> void tell(String what, Consumer<? super T> listener, T value) {
        ActiveCall call = gate.enter();
        if (call != null) {
            tell(call, what, listener, value);
        }
    }

    /** Calls one of the mod's listeners within the given call, and then ends that call. */
    public <T> void tell(ActiveCall call, String what, Consumer<? super T> listener, T value) {
        try {
            listener.accept(value);
        } catch (Throwable failure) {
            report(what, failure);
        } finally {
            call.leave();
        }
    }

    public <W extends ScopedRegistration> W add(W registration) {
        synchronized (this) {
            requireRunning(registration.describe());
            registration.lastsUntilUnload = phase == Phase.LOADING;
            registration.attach();
            registrations.add(registration);
            registeredForCallers += registration.servesCallers() ? 1 : 0;
        }
        registration.gateChanged(ScopedRegistration.Caller.DIRECT);
        return registration;
    }

    /** Refuses something new if the mod is disabled, or the runtime has given up on this thread. */
    public synchronized void requireRunning(String what) {
        if (phase == Phase.DISABLED || phase == Phase.GONE || tracker.current().isAbandoned()) {
            throw refusal(what);
        }
    }

    /** How many services, listeners and commands it has ever registered. */
    public synchronized long registeredForCallers() {
        return registeredForCallers;
    }

    /** How many delayed tasks the last update has dropped. */
    public AtomicInteger droppedTasks() {
        return droppedTasks;
    }

    synchronized boolean forget(ScopedRegistration registration) {
        return registrations.remove(registration);
    }

    public <T extends AutoCloseable> T own(T resource) {
        Objects.requireNonNull(resource, "resource");
        IllegalStateException refusal;
        synchronized (this) {
            if (phase != Phase.GONE && !tracker.current().isAbandoned()) {
                (phase == Phase.ACTIVE || phase == Phase.STOPPING ? ownedUntilDisable : ownedUntilUnload).add(resource);
                if (tracker.current() == callbackThread) {
                    ownedInLastCallback.add(resource);
                }
                return resource;
            }
            refusal = refusal("resource");
        }
        try {
            resource.close();
        } catch (Exception e) {
            refusal.addSuppressed(e);
        }
        throw refusal;
    }

    private IllegalStateException refusal(String what) {
        String reason = phase == Phase.GONE ? "it has been unloaded" : "it is disabled";
        return new IllegalStateException(name + " cannot register a " + what + ": "
                + (tracker.current().isAbandoned() ? "this call ran past the time-out and was abandoned" : reason)
                + ".");
    }

    /** Whether the mod has stopped, or is stopping, so that what it registers now would never open. */
    public synchronized boolean hasStopped() {
        return phase != Phase.LOADING && phase != Phase.ACTIVE;
    }

    public synchronized boolean isGone() {
        return phase == Phase.GONE;
    }

    /** Notes that a callback begins on this thread. */
    public synchronized void beginCallback() {
        callbackThread = tracker.current();
        callbackThread.setBlocksOperations(true);
        tracker.callbackThread = callbackThread;
        ownedInLastCallback.clear();
    }

    /** Notes that its callback goes on, after those of other mods have run in between. */
    public synchronized void resumeCallback() {
        tracker.callbackThread = callbackThread;
    }

    /** Removes and returns the resources that the last callback registered, in the order in which to close them. */
    public synchronized List<AutoCloseable> disownFromLastCallback() {
        List<AutoCloseable> due = new ArrayList<>(ownedInLastCallback);
        Collections.reverse(due);
        for (AutoCloseable resource : due) {
            ownedUntilDisable.removeIf(owned -> owned == resource);
            ownedUntilUnload.removeIf(owned -> owned == resource);
        }
        return due;
    }

    /** Before {@code onEnable}: opens the gate to the mod itself. */
    public synchronized void beginEnable() {
        phase = Phase.ACTIVE;
        gate.set(CallGate.State.OPENING);
    }

    /** After {@code onEnable}: opens the gate to all. The caller must then notify each registration. */
    public synchronized void finishEnable() {
        if (staged) {
            gate.set(CallGate.State.STAGED);
            return;
        }
        for (ScopedRegistration registration : registrations) {
            registration.enableSucceeded();
        }
        gate.set(CallGate.State.OPEN);
    }

    /** Before {@code onDisable}: closes the gate. The caller must then notify each registration. */
    public synchronized void beginDisable() {
        phase = Phase.STOPPING;
        gate.set(CallGate.State.CLOSED);
    }

    /** After {@code onDisable}: removes and returns what is due to be closed, in closing order. */
    public synchronized List<AutoCloseable> finishDisable() {
        phase = Phase.DISABLED;
        for (ScopedRegistration registration : registrations) {
            registration.enableEnded();
        }
        return takeDue(ownedUntilDisable, false);
    }

    /** After {@code onUnload}: removes and returns all that is left to be closed, in closing order. */
    public synchronized List<AutoCloseable> finishUnload() {
        phase = Phase.GONE;
        gate.set(CallGate.State.CLOSED);
        ownedUntilUnload.addAll(ownedUntilDisable);
        ownedUntilDisable.clear();
        return takeDue(ownedUntilUnload, true);
    }

    private List<AutoCloseable> takeDue(List<AutoCloseable> owned, boolean all) {
        List<AutoCloseable> due = new ArrayList<>(owned);
        owned.clear();
        ownedInLastCallback.clear();
        for (ScopedRegistration registration : registrations) {
            if (all || !registration.lastsUntilUnload) {
                due.add(registration);
            }
        }
        Collections.reverse(due);
        return due;
    }

    /** Whether work that it has accepted is waiting or running. */
    public synchronized boolean hasWork() {
        return registrations.stream().anyMatch(ScopedRegistration::isWork);
    }

    public synchronized List<ScopedRegistration> registrations() {
        return List.copyOf(registrations);
    }

    /** How many registrations it has of each description, and how many resources it owns. */
    public synchronized Map<String, Integer> counts() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        registrations.forEach(registration -> counts.merge(registration.describe(), 1, Integer::sum));
        counts.put("owned resource", ownedUntilUnload.size() + ownedUntilDisable.size());
        counts.remove("owned resource", 0);
        return counts;
    }
}
