package dev.lamella.engine.call;

import dev.lamella.api.Registration;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.loop.Timers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Results that come later, in both directions, without blocking the tick or keeping a mod that has gone. */
public final class Waits {
    private final Calls calls;
    private final Mailbox mailbox;
    private final Timers deadlines;

    /** Hears once, on the tick thread, how a call ended. */
    public interface Ending {
        void ended(@Nullable Object result, @Nullable Throwable failure);
    }

    public Waits(Calls calls, Mailbox mailbox, Clock clock) {
        this.calls = calls;
        this.mailbox = mailbox;
        this.deadlines = new Timers(clock::nanos);
    }

    /** Promises a result to the code that is running. */
    public <T> Promise<T> promise() {
        mailbox.requireTickThread();
        var promise = new Promise<T>(calls, new TickFuture<>(mailbox));
        promise.failWhenOwnerGoes();
        return promise;
    }

    /** The mod whose code is running. */
    public String currentMod() {
        return calls.currentOwner().mod();
    }

    /** Calls a game's code, and follows the {@link CompletionStage} that it may return. */
    public void call(Site site, Calls.Work work, Duration timeout, Ending ending) {
        Object result;
        try {
            result = calls.call(site, work);
        } catch (Throwable e) {
            ending.ended(null, e);
            return;
        }
        if (result instanceof CompletionStage<?> stage) {
            follow(site, stage, timeout, ending);
        } else {
            ending.ended(result, null);
        }
    }

    public Registration deadline(Duration timeout, Runnable passed) {
        return deadlines.add(TimeUnit.NANOSECONDS.convert(timeout), 0, passed);
    }

    public void fireDeadlines() {
        deadlines.fire();
    }

    private void follow(Site site, CompletionStage<?> stage, Duration timeout, Ending ending) {
        var wait = new Wait(ending);
        Runnable gone = () -> wait.end(null, new EngineException(site + " was stopped before it had finished", null));
        if (!site.owner().open()) {
            gone.run();
            return;
        }
        wait.ties.add(site.owner().tie(gone));
        wait.ties.add(deadline(
                timeout, () -> wait.end(null, new EngineException(site + " timed out after " + words(timeout), null))));
        stage.whenComplete((result, failure) -> mailbox.post(() -> wait.end(
                result,
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure)));
    }

    /** A time-out as a message gives it. */
    public static String words(Duration time) {
        return time.toMillisPart() == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }

    /** The stage may be another mod's and live on, so this lets go of everything once it has ended. */
    private static final class Wait {
        final List<Registration> ties = new ArrayList<>();
        private @Nullable Ending ending;

        Wait(Ending ending) {
            this.ending = ending;
        }

        void end(@Nullable Object result, @Nullable Throwable failure) {
            Ending once = ending;
            ending = null;
            if (once != null) {
                ties.forEach(Registration::close);
                ties.clear();
                once.ended(result, failure);
            }
        }
    }
}
