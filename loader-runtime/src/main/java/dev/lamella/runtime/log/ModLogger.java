package dev.lamella.runtime.log;

import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** A logger whose level and lines belong to a mod: the one it is named after, or else the one that is calling. */
@SuppressWarnings("serial") // It is serialized as its name alone: AbstractLogger looks it up again.
final class ModLogger extends LegacyAbstractLogger {
    private static final String MOD_PREFIX = "mod.";

    private final transient Log log;
    private final @Nullable String owner;

    ModLogger(Log log, String name) {
        this.log = log;
        this.name = name;
        this.owner = name.startsWith(MOD_PREFIX)
                ? name.substring(MOD_PREFIX.length())
                : name.equals(Log.RUNTIME) ? name : null;
    }

    @Override
    public boolean isTraceEnabled() {
        return shows(Level.TRACE);
    }

    @Override
    public boolean isDebugEnabled() {
        return shows(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return shows(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return shows(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
        return shows(Level.ERROR);
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            @Nullable String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable error) {
        String message = (owner == null ? name + ": " : "") + fill(pattern, arguments);
        // SLF4J hands over a lone Throwable that was typed as Object as an argument.
        Throwable thrown = error != null ? error : MessageFormatter.getThrowableCandidate(arguments);
        if (thrown != null) {
            message += "\n" + StackTrace.of(thrown);
        }
        if (name.equals(Log.RUNTIME)) {
            log.writeOwn(level, message);
        } else {
            log.write(mod(), level, message);
        }
    }

    private boolean shows(Level level) {
        return log.levels().showsAny(level) && log.levels().shows(mod(), level);
    }

    private String mod() {
        return owner != null ? owner : Origin.ofCaller();
    }

    private static String fill(@Nullable String pattern, Object @Nullable [] arguments) {
        try {
            return String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments));
        } catch (Throwable e) {
            return pattern + " (an argument cannot be shown: " + e.getClass().getName() + ")";
        }
    }
}
