package dev.lamella.engine.testing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** A mod's logger that also keeps its errors, since a test often has no log that anyone reads. */
final class ErrorLog extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    private final transient List<AssertionError> errors;

    ErrorLog(String mod, List<AssertionError> errors) {
        this.name = "mod." + mod;
        this.errors = errors;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable cause) {
        String message = MessageFormatter.basicArrayFormat(pattern, arguments);
        LoggerFactory.getLogger(name).atLevel(level).setCause(cause).log(message);
        if (level == Level.ERROR) {
            errors.add(new AssertionError(message, cause));
        }
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return true;
    }

    @Override
    public boolean isWarnEnabled() {
        return true;
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }
}
