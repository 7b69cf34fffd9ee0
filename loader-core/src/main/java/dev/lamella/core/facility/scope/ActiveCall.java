package dev.lamella.core.facility.scope;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call in progress into one mod, or into several mods one after another. Only the calling thread writes this object,
 * so a call into a mod needs no lock and no shared counter. A disable reads the objects of all threads instead. A
 * thread reuses these objects, one for each depth of nesting.
 *
 * <p>A service handle can refer only to JDK types, so it uses this class through four JDK interfaces.
 */
public final class ActiveCall
        implements Supplier<Object>,
                BiFunction<@Nullable Object, Boolean, @Nullable Object>,
                Consumer<Throwable>,
                Runnable {
    private static final AtomicReferenceFieldUpdater<ActiveCall, @Nullable CallGate> GATE =
            AtomicReferenceFieldUpdater.newUpdater(ActiveCall.class, CallGate.class, "gate");

    private static final CallGate[] EVERY_MOD = {};
    private static final List<CallStats.Kind> KINDS = List.of(CallStats.Kind.values());

    final ThreadCalls calls;
    final @Nullable ActiveCall outer;
    volatile @Nullable CallGate gate;
    /**
     * All the mods that the current call will go through, if the call has announced them. This field is written before
     * {@code gate}, and read after it.
     */
    private CallGate @Nullable [] route;
    /** Distinguishes the current call from the previous one. It is published in the same way as {@code route}. */
    int serial;

    volatile @Nullable ActiveCall inner;
    /** Why a disable should not wait for the current call; {@code null} for nearly all calls. */
    volatile @Nullable Exemption exemption;

    /** The update that has let this call proceed, and so must not stop the mods on the call's route while it runs. */
    volatile @Nullable Update promise;

    private @Nullable Object target;
    private @Nullable ClassLoader outerLoader;
    /**
     * The ordinal of the kind under which the current call is counted. It is negative if the call is not counted or has
     * failed. Storing a reference would cost more.
     */
    private int kind = -1;
    /** When the present call began, if it is one of the few that are timed; else 0. */
    private long timedSince;

    /**
     * Why a disable should not wait for a call.
     *
     * @param firstAsked the number of the first operation that the call has asked for; 0 for none
     * @param abandoned whether the runtime has given up waiting for it
     */
    record Exemption(long firstAsked, long lastAsked, boolean abandoned) {}

    ActiveCall(ThreadCalls calls, @Nullable ActiveCall outer) {
        this.calls = calls;
        this.outer = outer;
    }

    /** The call that its thread was in when it began this one. */
    public @Nullable ActiveCall outer() {
        return outer;
    }

    /** The scope that the call is in. */
    public @Nullable Scope scope() {
        CallGate now = gate;
        return now == null ? null : now.scope;
    }

    public boolean isInEveryMod() {
        return gate == null && route == EVERY_MOD;
    }

    /** Returns the context class loader of the call's thread, ignoring any call that is nested in this one. */
    public @Nullable ClassLoader loaderOn(Thread thread) {
        ActiveCall next = inner;
        return next != null && (next.gate != null || next.isInEveryMod())
                ? next.outerLoader
                : thread.getContextClassLoader();
    }

    /** Its thread, unless that has ended. */
    public @Nullable Thread thread() {
        return calls.thread();
    }

    public int serial() {
        return serial;
    }

    /** Returns the context class loader that the call's thread has outside any call. Call it on that thread. */
    public @Nullable ClassLoader ownLoader() {
        return calls.ownLoader();
    }

    /** The scope that the call is in, or else the nearest call around it. */
    public @Nullable Scope nearestScope() {
        Scope own = scope();
        return own != null || outer == null ? own : outer.nearestScope();
    }

    /** The context class loader that its thread had before the call. */
    public @Nullable ClassLoader outerLoader() {
        return outerLoader;
    }

    /** Announces that the call will go through these mods, so that a reload of one waits for all of it. */
    public void follow(CallGate[] gates) {
        route = gates;
        moveTo(gates[0]);
    }

    /** Announces that the call looks at what these mods have registered, without entering one. */
    public void lookAt(CallGate[] gates) {
        exemption = null;
        route = gates;
        gate = null;
    }

    /** What its {@link Destination} has found. */
    @Override
    public Object get() {
        return Objects.requireNonNull(target);
    }

    public @Nullable Object target() {
        return target;
    }

    public void setTarget(@Nullable Object target) {
        this.target = target;
    }

    /**
     * Extends the call until its result is complete, if the result is a future. Returns the result to pass to the
     * caller.
     *
     * @param declaredAsStage whether the caller knows it only as a {@link CompletionStage}, so that any other stage can
     *     replace it
     */
    @Override
    public @Nullable Object apply(@Nullable Object result, Boolean declaredAsStage) {
        if (result == null || !(declaredAsStage || result.getClass() == CompletableFuture.class)) {
            return result;
        }
        Scope scope = scope();
        boolean isDone = result.getClass() == CompletableFuture.class && ((CompletableFuture<?>) result).isDone();
        if (scope != null && isDone && ((CompletableFuture<?>) result).isCompletedExceptionally()) {
            var unused = ((CompletableFuture<?>) result)
                    .whenComplete((value, failure) -> scope.errors().ofService(failure));
        }
        // An operation cannot wait for the future of an operation.
        return scope == null || !scope.isMod() || isDone || result instanceof OperationFuture
                ? result
                : PendingResult.follow(scope, (CompletionStage<?>) result);
    }

    @Override
    public void run() {
        leave();
    }

    /** Ends the call of a service that has thrown. */
    @Override
    public void accept(Throwable thrown) {
        try {
            Objects.requireNonNull(gate).scope.errors().ofService(thrown);
        } catch (Throwable e) {
            // The caller must get what the service has thrown, even if no stack is left to count it.
        }
        leave();
    }

    /** Counts the call for the mod that it has entered. */
    @SuppressWarnings("EnumOrdinal")
    public void count(CallGate entered, CallStats.Kind as) {
        kind = as.ordinal();
        if (entered.stats.begin(calls.stripe, as)) {
            timedSince = System.nanoTime();
        }
    }

    void countAsFailed() {
        CallGate in = gate;
        // What a service throws is counted as it leaves.
        if (in != null && kind >= 0 && KINDS.get(kind) != CallStats.Kind.SERVICE) {
            in.stats.failed(KINDS.get(kind));
            kind = -1;
        }
    }

    private void endTiming() {
        long nanos = System.nanoTime() - timedSince;
        timedSince = 0;
        CallGate in = gate;
        if (in != null && kind >= 0) {
            in.stats.took(KINDS.get(kind), nanos);
        }
    }

    /** Whether any mod that the call has announced passes a test. */
    boolean goesThrough(Predicate<CallGate> test) {
        CallGate now = gate;
        CallGate[] gates = route;
        return gates == null
                ? now != null && test.test(now)
                : Arrays.stream(gates).anyMatch(test);
    }

    /** Whether the call may enter a mod because that mod was open when an update let the call proceed. */
    boolean isPromised(CallGate wanted) {
        Update by = promise;
        return by != null && by.wasOpen(wanted) && !wanted.scope.isGone() && goesThrough(wanted::equals);
    }

    /** Announces that the call may go through any mod. */
    public void followEveryMod() {
        exemption = null;
        route = EVERY_MOD;
        gate = null;
    }

    boolean isIn(Hold hold) {
        return isInEveryMod() ? hold.extent == Hold.Extent.ALL : goesThrough(hold::covers);
    }

    /** Whether this is the innermost call of the current thread. Only the innermost call may end. */
    public boolean isInnermostHere() {
        return calls.thread() == Thread.currentThread() && calls.top == this;
    }

    void begin() {
        serial++;
        kind = -1;
        outerLoader = Thread.currentThread().getContextClassLoader();
    }

    /** Announces that this thread is in another mod from now on. The caller must check that mod's gate afterwards. */
    public void moveTo(CallGate entered) {
        if (timedSince != 0) {
            endTiming();
        }
        calls.tellObservers(this);
        useLoader(entered.loader());
        gate = entered;
        // It is safe to clear this late. A drain that has read the old value had already closed the gate, and the gate
        // is checked next.
        if (exemption != null) {
            exemption = null;
        }
    }

    /** Ends the call, on the thread that began it, even if that thread has no stack space left. */
    public void leave() {
        try {
            calls.tellObservers(this);
            useLoader(outerLoader);
            if (timedSince != 0) {
                endTiming();
            }
            route = null;
            GATE.lazySet(this, null);
        } catch (StackOverflowError e) {
            // Writing a field needs no stack.
            route = null;
            gate = null;
        }
        outerLoader = null;
        target = null;
        calls.top = outer;
        if (promise != null) {
            promise = null;
        }
    }

    synchronized void asked(long operation) {
        Exemption before = exemption;
        exemption = new Exemption(
                before == null || before.firstAsked() == 0 ? operation : before.firstAsked(), operation, isAbandoned());
    }

    /** Tells every update not to wait for it. */
    public synchronized void abandon() {
        exemption = new Exemption(0, 0, true);
    }

    boolean isAbandoned() {
        Exemption now = exemption;
        return now != null && now.abandoned();
    }

    boolean hasAskedFor(long operation) {
        Exemption now = exemption;
        return now != null && now.firstAsked() <= operation && operation <= now.lastAsked();
    }

    private static void useLoader(@Nullable ClassLoader loader) {
        try {
            Thread.currentThread().setContextClassLoader(loader);
        } catch (SecurityException e) {
            // A few of the JDK's own threads refuse any context class loader. The call then proceeds without setting
            // one.
        }
    }
}
