package dev.lamella.core.facility.scope;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.support.text.ErrorText;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Objects;

/** Turns what a mod's code throws into a problem, which holds only text. */
public final class ModFailures {
    private ModFailures() {}

    /**
     * Logs a failure with its stack trace, unless it is a refusal, and describes it as a problem.
     *
     * @param what the code that failed, such as {@code onEnable}
     */
    public static Problem of(Scope scope, String what, Throwable failure) {
        return of(scope, what, failure, false);
    }

    /** Works like the other overload. Set {@code lifecycle} if the failure is in a step of the mod's lifecycle. */
    public static Problem of(Scope scope, String what, Throwable failure, boolean lifecycle) {
        String mod = scope.name();
        Throwable thrown = failure instanceof ExceptionInInitializerError wrapper
                        && wrapper.getClass() == ExceptionInInitializerError.class
                ? Objects.requireNonNullElse(wrapper.getCause(), wrapper)
                : failure;
        if (thrown instanceof ModRefusal refusal) {
            return scope.isMod()
                    ? new Problem(
                            mod,
                            Code.REFUSED,
                            mod + " refused in " + what + ": "
                                    + scope.secrets().mask(String.valueOf(refusal.getMessage())))
                    : new Problem("", Code.REFUSED, scope.secrets().mask(String.valueOf(refusal.getMessage())));
        }
        scope.report(what, failure, lifecycle);
        return new Problem(
                mod,
                Code.CALLBACK_FAILED,
                mod + " failed in " + what + ": " + scope.secrets().mask(ErrorText.describe(thrown)) + wayOut(thrown));
    }

    private static String wayOut(Throwable failure) {
        if (failure instanceof NoClassDefFoundError || failure instanceof ClassNotFoundException) {
            return ". Put the jar of that class into lib/, or name the mod that exports it under \"dependencies\".";
        }
        if (failure instanceof IncompatibleClassChangeError) {
            return ". It was built against another version of a mod or a library.";
        }
        return " (the log has the trace).";
    }

    public static Problem timeout(String mod, String what, Duration limit, Thread thread, String consequence) {
        String seconds =
                BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
        return new Problem(
                mod,
                Code.TIMEOUT,
                mod + " did not finish " + what + " in " + seconds + " s, and " + consequence + ". It stood at "
                        + ErrorText.place(thread.getStackTrace())
                        + ". If it needs longer, raise callbackTimeoutSeconds in lamella.json.");
    }
}
