package dev.lamella.core.facility.scope;

import dev.lamella.api.Mods;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The calls into mods that one thread has in progress, the outermost first. */
public final class ThreadCalls {
    private final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());
    private final CallTracker tracker;
    /** The stripe of the {@link CallStats} counters in which this thread counts its calls. */
    final int stripe;

    final ActiveCall outermost = new ActiveCall(this, null);

    @Nullable
    ActiveCall top;

    /** The update that may be waiting for the task which this thread is running. */
    @Nullable
    Update worksFor;

    private final List<OperationFuture<?>> askedInCallback = new CopyOnWriteArrayList<>();
    private boolean blocksOperations;
    private volatile @Nullable Future<?> awaited;

    ThreadCalls(CallTracker tracker) {
        this.tracker = tracker;
        this.stripe = CallStats.stripe(tracker.arrivals.getAndIncrement());
    }

    /** Begins a call that is in no mod yet, on this thread. */
    ActiveCall begin() {
        ActiveCall outer = top;
        ActiveCall call = outer == null ? outermost : outer.inner;
        if (call == null) {
            call = new ActiveCall(this, outer);
            Objects.requireNonNull(outer).inner = call;
        }
        call.begin();
        top = call;
        return call;
    }

    void tellObservers(ActiveCall call) {
        List<CallObserver> observers = tracker.observers;
        for (int i = 0; observers != null && i < observers.size(); i++) {
            observers.get(i).beforeMove(call);
        }
    }

    /** The context class loader that this thread has outside any call. Call this on the thread itself. */
    @Nullable
    ClassLoader ownLoader() {
        return top == null ? Thread.currentThread().getContextClassLoader() : outermost.outerLoader();
    }

    /** Whether this call or one around it is in the mod. */
    static boolean isInside(@Nullable ActiveCall innermost, CallGate gate) {
        for (ActiveCall call = innermost; call != null; call = call.outer) {
            if (call.gate == gate) {
                return true;
            }
        }
        return false;
    }

    /** Returns this thread's innermost call into any version of the named mod. Call this on the thread itself. */
    public @Nullable ActiveCall callInto(String mod) {
        for (ActiveCall call = top; call != null; call = call.outer) {
            Scope scope = call.scope();
            if (scope != null && scope.isMod() && scope.name().equals(mod)) {
                return call;
            }
        }
        return null;
    }

    /** Whether the runtime has given up on what this thread is doing. Call this on the thread itself. */
    public boolean isAbandoned() {
        for (ActiveCall call = top; call != null; call = call.outer) {
            if (call.isAbandoned()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Records that this thread has requested an operation, so the operation must not wait for the thread. Call this on
     * the thread itself.
     */
    public void asked(long operation, @Nullable OperationFuture<?> future) {
        for (ActiveCall call = top; call != null; call = call.outer) {
            call.asked(operation);
        }
        if (future != null && !mayWaitForOperations()) {
            askedInCallback.removeIf(Future::isDone);
            askedInCallback.add(future);
        }
    }

    /** Returns {@code false} on a thread that operations themselves wait for. Call this on the thread itself. */
    public boolean mayWaitForOperations() {
        return !blocksOperations && !(Thread.currentThread() instanceof Mods.NeverWaits);
    }

    /**
     * Records whether this thread's current work must finish before any operation can begin. Call this on the thread
     * itself.
     */
    public void setBlocksOperations(boolean blocks) {
        blocksOperations = blocks;
        askedInCallback.clear();
    }

    /**
     * Fails a callback's wait for a future that combines an operation which the callback has requested. Another thread
     * calls this.
     */
    public void failCombinedWaits() {
        askedInCallback.forEach(OperationFuture::failIfCombined);
    }

    /** Notes the future of the operation that this thread waits for; {@code null} once it no longer does. */
    public void awaits(@Nullable Future<?> operation) {
        awaited = operation;
    }

    /** Whether the thread cannot go on before an operation has ended, so that no operation may wait for it. */
    public boolean isAwaitingOperation() {
        Future<?> operation = awaited;
        return operation != null && !operation.isDone();
    }

    /**
     * Abandons this thread, so that no disable waits for it again and it can register nothing. Another thread calls
     * this.
     */
    public void abandon() {
        for (ActiveCall call = outermost; call != null; call = call.inner) {
            call.abandon();
        }
    }

    /** Whether the runtime has given up on this thread as a whole. Any thread may call this. */
    public boolean isThreadAbandoned() {
        return outermost.isAbandoned();
    }

    /** Whether the thread has a call in that mod, as another thread sees it. */
    boolean isIn(CallGate gate) {
        for (ActiveCall call = outermost; call != null; call = call.inner) {
            if (call.gate == gate) {
                return true;
            }
        }
        return false;
    }

    /** The name of the mod that this thread has entered last, as another thread sees it. */
    public @Nullable String innermostMod() {
        String mod = null;
        for (ActiveCall call = outermost; call != null; call = call.inner) {
            CallGate gate = call.gate;
            mod = gate == null ? mod : gate.scope.name();
        }
        return mod;
    }

    /** The thread, unless it has ended. */
    public @Nullable Thread thread() {
        Thread known = thread.get();
        return known != null && known.isAlive() ? known : null;
    }
}
