package dev.lamella.runtime.log;

import dev.lamella.runtime.text.Text;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Writes out an exception without trusting it: any of its methods may throw, and its causes may never end. */
final class StackTrace {
    private static final int MAX_EXCEPTIONS = 32;
    private static final int MAX_FRAMES = 100;
    private static final int MAX_MESSAGE = 8_192;

    private final StringBuilder text = new StringBuilder();
    private final Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private StackTrace() {}

    static String of(Throwable error) {
        var trace = new StackTrace();
        trace.add("", "", error, new StackTraceElement[0]);
        return trace.text.toString();
    }

    private void add(String indent, String caption, Throwable error, StackTraceElement[] enclosing) {
        if (seen.size() == MAX_EXCEPTIONS || !seen.add(error)) {
            return;
        }
        text.append(indent).append(caption).append(describe(error)).append('\n');
        try {
            StackTraceElement[] frames = error.getStackTrace();
            addFrames(indent, frames, enclosing);
            for (Throwable suppressed : error.getSuppressed()) {
                add(indent + "\t", "Suppressed: ", suppressed, frames);
            }
            Throwable cause = error.getCause();
            if (cause != null) {
                add(indent, "Caused by: ", cause, frames);
            }
        } catch (Throwable e) {
            text.append(indent)
                    .append("\t... ")
                    .append(unreadable("the rest", e))
                    .append('\n');
        }
    }

    private void addFrames(String indent, StackTraceElement[] frames, StackTraceElement[] enclosing) {
        int own = frames.length;
        for (int outer = enclosing.length;
                own > 0 && outer > 0 && frames[own - 1].equals(enclosing[outer - 1]);
                outer--) {
            own--;
        }
        int shown = Math.min(own, MAX_FRAMES);
        for (int i = 0; i < shown; i++) {
            text.append(indent).append("\tat ").append(frames[i]).append('\n');
        }
        if (shown < frames.length) {
            text.append(indent).append("\t... ").append(frames.length - shown).append(" more\n");
        }
    }

    private static String describe(Throwable error) {
        try {
            return Text.cut(error.toString(), MAX_MESSAGE);
        } catch (Throwable e) {
            return error.getClass().getName() + ": " + unreadable("its message", e);
        }
    }

    private static String unreadable(String what, Throwable thrown) {
        return "(asking for " + what + " threw " + thrown.getClass().getName() + ")";
    }
}
