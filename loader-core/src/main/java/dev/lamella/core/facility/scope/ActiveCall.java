package dev.lamella.core.facility.scope;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A call into a mod that is in progress, or into one mod after another. Only that thread writes it, so a call into a mod
 * costs no lock and no shared counter; a disable reads all of them instead. A thread reuses these objects, one for each
 * depth of nesting.
 */
public final class ActiveCall {
    private static final AtomicReferenceFieldUpdater<ActiveCall, @Nullable CallGate> GATE =
            AtomicReferenceFieldUpdater.newUpdater(ActiveCall.class, CallGate.class, "gate");

    final ThreadCalls calls;
    final @Nullable ActiveCall outer;
    volatile @Nullable CallGate gate;
    volatile @Nullable ActiveCall inner;
    /** What sets the present call apart; {@code null} for nearly all. */
    volatile @Nullable Marks marks;

    private @Nullable ClassLoader outerLoader;

    /**
     * Why a disable should not wait for a call.
     *
     * @param firstAsked the number of the first operation that the call has asked for; 0 for none
     * @param abandoned whether the runtime has given up waiting for it
     */
    record Marks(long firstAsked, long lastAsked, boolean abandoned) {}

    ActiveCall(ThreadCalls calls, @Nullable ActiveCall outer) {
        this.calls = calls;
        this.outer = outer;
    }

    void begin() {
        outerLoader = Thread.currentThread().getContextClassLoader();
    }

    /** Announces that this thread is in another mod from now on. Its gate is to be looked at afterwards. */
    void moveTo(CallGate entered) {
        if (marks != null) {
            marks = null;
        }
        useLoader(entered.loader());
        gate = entered;
    }

    /** Ends the call, on the thread that began it. */
    public void leave() {
        useLoader(outerLoader);
        outerLoader = null;
        calls.top = outer;
        GATE.lazySet(this, null);
    }

    synchronized void asked(long operation) {
        Marks before = marks;
        marks = new Marks(
                before == null || before.firstAsked() == 0 ? operation : before.firstAsked(), operation, isAbandoned());
    }

    synchronized void abandon() {
        marks = new Marks(0, 0, true);
    }

    boolean isAbandoned() {
        Marks now = marks;
        return now != null && now.abandoned();
    }

    boolean hasAskedFor(long operation) {
        Marks now = marks;
        return now != null && now.firstAsked() <= operation && operation <= now.lastAsked();
    }

    private static void useLoader(@Nullable ClassLoader loader) {
        try {
            Thread.currentThread().setContextClassLoader(loader);
        } catch (SecurityException e) {
            // A few of the JDK's own threads refuse any loader; the call goes ahead without.
        }
    }
}
