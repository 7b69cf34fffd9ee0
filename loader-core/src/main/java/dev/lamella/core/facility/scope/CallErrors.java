package dev.lamella.core.facility.scope;

import dev.lamella.api.ModRefusal;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Text;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the errors of one load of a mod. Errors that are thrown to a caller are logged only occasionally, since the
 * caller may handle them.
 */
public final class CallErrors {
    private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Scope scope;
    private final AtomicLong count = new AtomicLong();
    private final AtomicLong quietUntil = new AtomicLong(System.nanoTime());

    CallErrors(Scope scope) {
        this.scope = scope;
    }

    public long count() {
        return count.get();
    }

    /** Counts an error, and the failure of the call into the mod that this thread is in, if any. */
    public void add() {
        count.incrementAndGet();
        for (ActiveCall call = scope.calls().top; call != null; call = call.outer) {
            if (call.gate == scope.gate()) {
                call.countAsFailed();
                return;
            }
        }
    }

    /** Remembers a failure's text, for the verdict of a probation. */
    void describe(Throwable failure) {
        scope.gate().stats.describeError(scope.secrets().mask(ErrorText.describe(failure)));
    }

    /**
     * Records what a service has thrown, or what its future has failed with. A checked exception or a refusal counts as
     * a normal answer, not as an error.
     */
    void ofService(Throwable thrown) {
        Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : null;
        Throwable failure = cause != null ? cause : thrown;
        if (!scope.isMod()
                || failure instanceof ModRefusal
                || failure instanceof CancellationException
                || !(failure instanceof RuntimeException || failure instanceof Error)) {
            return;
        }
        count.incrementAndGet();
        scope.gate().stats.failed(CallStats.Kind.SERVICE);
        if (isDue()) {
            scope.logFailure("A call of a service (logged at most once a minute)", failure, false);
        }
    }

    /** Counts a call that a framework has made into the mod, and that has ended. */
    public void ofRequest(long nanos, @Nullable String error) {
        CallStats stats = scope.gate().stats;
        if (stats.begin(scope.calls().stripe, CallStats.Kind.REQUEST)) {
            stats.took(CallStats.Kind.REQUEST, nanos);
        }
        if (error != null) {
            count.incrementAndGet();
            stats.failed(CallStats.Kind.REQUEST);
            if (isDue()) {
                stats.describeError(Text.printable(scope.secrets().mask(error)));
            }
        }
    }

    private boolean isDue() {
        long now = System.nanoTime();
        long until = quietUntil.get();
        return now - until >= 0 && quietUntil.compareAndSet(until, now + QUIET_NANOS);
    }
}
