package dev.lamella.core.lifecycle.callback;

import dev.lamella.core.facility.scope.Scope;
import java.io.PrintStream;

/** {@code System.out} and {@code System.err} at one moment. A stream that a mod has put there would outlive it. */
public record SystemStreams(PrintStream out, PrintStream err) {
    public static SystemStreams now() {
        return new SystemStreams(System.out, System.err);
    }

    /** If a callback has replaced these streams, makes its mod own putting them back. */
    public void restoreWith(Scope scope) {
        PrintStream theirOut = System.out;
        PrintStream theirErr = System.err;
        if ((theirOut != out || theirErr != err)
                && scope.isMod()
                && !scope.hasStopped()
                && !scope.calls().isAbandoned()) {
            scope.own(() -> {
                if (System.out == theirOut) {
                    System.setOut(out);
                }
                if (System.err == theirErr) {
                    System.setErr(err);
                }
            });
        }
    }
}
