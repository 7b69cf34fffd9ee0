package dev.lamella.js;

import dev.lamella.api.ModRefusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptStackElement;
import org.mozilla.javascript.WrappedException;

/** A script's failure as Java sees it: the message starts with the file and the line, and the trace is the script's. */
final class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_FRAMES = 50;

    private final transient Throwable original;

    private ScriptError(String message, @Nullable Throwable cause, Throwable original) {
        super(message, cause);
        this.original = original;
    }

    /** What to throw to Java for a failure of the mod's script. */
    static RuntimeException of(String mod, Throwable failure) {
        Throwable cause = failure instanceof Halt ? null : failure.getCause();
        if (cause instanceof ModRefusal || cause instanceof ScriptError) {
            return (RuntimeException) cause;
        }
        String message = "too much recursion";
        String place = "";
        List<StackTraceElement> frames = new ArrayList<>();
        if ((failure instanceof Halt ? failure.getCause() : failure) instanceof RhinoException e) {
            message = cause == null ? e.details() : cause.toString();
            for (ScriptStackElement frame : e.getScriptStack(MAX_FRAMES, null)) {
                String function = Objects.requireNonNullElse(frame.functionName, "<script>");
                frames.add(new StackTraceElement(mod, function, frame.fileName, frame.lineNumber));
            }
            if (e.sourceName() != null && e.lineNumber() > 0) {
                place = e.sourceName() + ":" + e.lineNumber() + ": ";
            } else if (!frames.isEmpty()) {
                place = frames.get(0).getFileName() + ":" + frames.get(0).getLineNumber() + ": ";
            }
        }
        dropEngineFrames(cause);
        var error = new ScriptError(place + message, cause, failure);
        error.setStackTrace(frames.toArray(StackTraceElement[]::new));
        return error;
    }

    /** What to throw into a script for a failure of Java. A script's own error comes back as it was thrown. */
    static RuntimeException toScript(Throwable failure) {
        if (failure instanceof ScriptError error && error.original instanceof RhinoException original) {
            return original;
        }
        return new WrappedException(failure);
    }

    /** Leaves the frames of the Java code that the script called. */
    private static void dropEngineFrames(@Nullable Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable next = failure; next != null && seen.add(next); next = next.getCause()) {
            next.setStackTrace(Arrays.stream(next.getStackTrace())
                    .takeWhile(frame -> !frame.getClassName().startsWith(ScriptError.class.getPackageName() + "."))
                    .filter(frame -> !frame.getClassName().matches("(jdk\\.internal|java\\.lang)\\.reflect\\..*"))
                    .toArray(StackTraceElement[]::new));
        }
    }

    /** Without the name of this class, which tells a script's author nothing. */
    @SuppressWarnings("OverrideThrowableToString")
    @Override
    public String toString() {
        return String.valueOf(getMessage());
    }
}
