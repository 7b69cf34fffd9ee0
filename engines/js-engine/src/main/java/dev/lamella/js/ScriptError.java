package dev.lamella.js;

import dev.lamella.api.ModRefusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A script's failure as Java sees it: the message starts with its place, and the trace is the script's. */
final class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_FRAMES = 50;
    private static final int AROUND_COLUMN = 80;

    /** What the script threw, and that script, which gets it back as it was. */
    private transient @Nullable PolyglotException original;

    private transient @Nullable Realm origin;

    ScriptError(String message) {
        this(message, null);
        setStackTrace(new StackTraceElement[0]);
    }

    private ScriptError(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** What to throw to Java for a failure of the mod's script. The caller has the script's lock. */
    static RuntimeException of(Realm realm, PolyglotException failure) {
        boolean interrupted = Thread.interrupted();
        boolean stopped = interrupted || Turn.current().isLate();
        Throwable cause =
                failure.isHostException() ? failure.asHostException() : stopped ? null : javaExceptionIn(failure);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        String stop = Turn.current().reasonToStop();
        if (stop == null && (cause instanceof ModRefusal || cause instanceof ScriptError)) {
            return (RuntimeException) cause;
        }
        List<StackTraceElement> frames = new ArrayList<>();
        SourceSection place = failure.isSyntaxError() ? failure.getSourceLocation() : null;
        for (PolyglotException.StackFrame frame : failure.getPolyglotStackTrace()) {
            SourceSection at = frame.isGuestFrame() ? frame.getSourceLocation() : null;
            if (at != null && at.isAvailable() && !at.getSource().isInternal() && frames.size() < MAX_FRAMES) {
                place = place == null ? at : place;
                frames.add(new StackTraceElement(
                        realm.mod().name(),
                        frame.getRootName().replaceFirst("^:.*", "<script>"),
                        at.getSource().getName(),
                        at.getStartLine()));
            }
        }
        String message;
        if (stop != null) {
            message = stop;
        } else if (cause instanceof StackOverflowError) {
            // The stack may run out in Java as well as in the script, and Graal then throws a nameless subclass.
            message = "RangeError: Maximum call stack size exceeded";
        } else if (cause instanceof Halt) {
            message = cause.getMessage();
        } else {
            message = cause != null ? cause.toString() : messageOf(realm, failure);
        }
        cause = stop != null || cause instanceof Halt || cause instanceof StackOverflowError ? null : cause;
        dropEngineFrames(cause);
        Optional<String> stoppedAt = Turn.current().stoppedAt();
        var error = new ScriptError(
                stoppedAt.isPresent()
                        ? stoppedAt.get() + ": " + message
                        : place == null ? String.valueOf(message) : atPlace(place, String.valueOf(message)),
                cause);
        error.setStackTrace(frames.toArray(StackTraceElement[]::new));
        error.original = failure;
        error.origin = realm;
        return error;
    }

    private static @Nullable Throwable javaExceptionIn(PolyglotException failure) {
        Value thrown = failure.getGuestObject();
        if (thrown == null || !thrown.hasMembers()) {
            return null;
        }
        Value holder = JavaObject.unwrap(thrown) == null && thrown.hasMember("javaException")
                ? thrown.getMember("javaException")
                : thrown;
        return JavaObject.unwrap(holder) instanceof Throwable exception ? exception : null;
    }

    /** The parser's own message has the place and the line too. */
    private static String messageOf(Realm realm, PolyglotException failure) {
        String message = String.valueOf(failure.getMessage());
        if (!failure.isSyntaxError()) {
            Value thrown = failure.getGuestObject();
            return thrown == null ? message : realm.helper("thrownText", thrown).asString();
        }
        message = message.lines().findFirst().orElse("").replaceFirst("^SyntaxError: .*?:\\d+:\\d+ ", "SyntaxError: ");
        if (failure.getSourceLocation() != null
                && failure.getSourceLocation().getSource().getName().matches(".*\\.[cm]?ts")) {
            return message + ". The engine does not read TypeScript; let a bundler turn it into JavaScript";
        }
        return message
                + (message.matches(".*found (import|export|await)")
                        ? ". For an ES module, end the file's name in .mjs"
                        : "");
    }

    private static String atPlace(SourceSection place, String message) {
        String line = place.getSource().getCharacters(place.getStartLine()).toString();
        int shift = line.startsWith(SourceFile.COMMON_JS_START) ? SourceFile.COMMON_JS_START.length() : 0;
        int column = Math.max(shift, place.getStartColumn() - 1);
        String code = line.substring(
                        Math.min(line.length(), Math.max(shift, column - AROUND_COLUMN)),
                        Math.min(line.length(), column + AROUND_COLUMN))
                .strip();
        return place.getSource().getName() + ":" + place.getStartLine() + ":" + (column - shift + 1) + ": " + message
                + (code.isEmpty() ? "" : ", in: " + code);
    }

    /** Throws a failure of Java into a script. A script's own error comes back as it was thrown. */
    static RuntimeException toScript(Realm realm, Throwable failure) {
        if (failure instanceof ScriptError error && error.origin == realm && error.original != null) {
            return error.original;
        }
        return toErrorObject(realm, failure).throwException();
    }

    static Value toErrorObject(Realm realm, Throwable failure) {
        return realm.helper("javaError", failure.toString(), realm.values().toScript(failure));
    }

    /** An error object, where Java takes a {@code Throwable}. */
    static Throwable ofErrorObject(Realm realm, Value error) {
        return error.hasMember("javaException")
                        && JavaObject.unwrap(error.getMember("javaException")) instanceof Throwable java
                ? java
                : new ScriptError(realm.helper("describe", error).asString());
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
