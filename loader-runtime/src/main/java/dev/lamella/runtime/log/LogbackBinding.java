package dev.lamella.runtime.log;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.BasicStatusManager;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.spi.FilterReply;
import ch.qos.logback.core.status.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.KeyValuePair;
import org.slf4j.event.Level;
import org.slf4j.helpers.MessageFormatter;

/** Sets Logback up in code, so that each level and each line goes by a mod, not by the name of a logger. */
final class LogbackBinding extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private static final String MOD_PREFIX = "mod.";

    /** The marker of the core's reports on a mod's lifecycle, which it logs on that mod's logger. */
    private static final String LIFECYCLE = "lamella.lifecycle";

    private final Log log;

    private LogbackBinding(Log log) {
        this.log = log;
    }

    static void install(Log log) {
        LoggerContext context = BareLogback.install();
        context.setStatusManager(new BasicStatusManager() {
            /** A status holds an exception, and one that was made on a mod's thread would keep the mod. */
            @Override
            public void add(Status status) {}
        });
        var binding = new LogbackBinding(log);
        binding.setContext(context);
        binding.start();
        context.addTurboFilter(binding.new ByMod());
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(ch.qos.logback.classic.Level.TRACE);
        context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(binding);
    }

    /** Formats an event that goes nowhere. */
    static String rehearse() {
        var logger = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Log.RUNTIME);
        var event = new LoggingEvent(
                "", logger, ch.qos.logback.classic.Level.INFO, "{}", new Exception(), new Object[] {0});
        return level(event.getLevel())
                + filled(event.getMessage(), event.getArgumentArray())
                + ThrowableProxyUtil.asString(event.getThrowableProxy());
    }

    @Override
    protected void append(ILoggingEvent event) {
        IThrowableProxy thrown = event.getThrowableProxy();
        String trace = thrown == null ? "" : "\n" + ThrowableProxyUtil.asString(thrown);
        write(
                event.getLoggerName(),
                level(event.getLevel()),
                anyIsLifecycle(event.getMarkerList()),
                filled(event.getMessage(), event.getArgumentArray()) + pairs(event.getKeyValuePairs()) + trace);
    }

    private static String pairs(@Nullable List<KeyValuePair> pairs) {
        var text = new StringBuilder();
        for (KeyValuePair pair : pairs == null ? List.<KeyValuePair>of() : pairs) {
            text.append(filled(" {}={}", new Object[] {pair.key, pair.value}));
        }
        return text.toString();
    }

    private static String filled(@Nullable String format, Object @Nullable [] arguments) {
        try {
            return String.valueOf(MessageFormatter.basicArrayFormat(format, arguments));
        } catch (Throwable e) {
            return format + " (an argument cannot be shown)";
        }
    }

    private void write(String logger, Level level, boolean lifecycle, String message) {
        boolean own = logger.equals(Log.RUNTIME);
        String text = own || logger.startsWith(MOD_PREFIX) ? message : logger + ": " + message;
        if (own || lifecycle) {
            log.writeOwn(modOf(logger), level, text);
        } else {
            log.write(modOf(logger), level, text);
        }
    }

    private static boolean anyIsLifecycle(@Nullable List<Marker> markers) {
        if (markers != null) {
            for (Marker marker : markers) {
                if (isLifecycle(marker)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isLifecycle(@Nullable Marker marker) {
        return marker != null && marker.getName().equals(LIFECYCLE);
    }

    /** The mod that a logger is named after, or else the one that is calling. */
    private static String modOf(String logger) {
        if (logger.startsWith(MOD_PREFIX)) {
            return logger.substring(MOD_PREFIX.length());
        }
        return logger.equals(Log.RUNTIME) ? logger : Origin.ofCaller();
    }

    private static Level level(ch.qos.logback.classic.Level level) {
        return Level.intToLevel(ch.qos.logback.classic.Level.toLocationAwareLoggerInteger(level));
    }

    private final class ByMod extends TurboFilter {
        @Override
        public FilterReply decide(
                @Nullable Marker marker,
                ch.qos.logback.classic.Logger logger,
                ch.qos.logback.classic.Level asked,
                @Nullable String format,
                Object @Nullable [] arguments,
                @Nullable Throwable error) {
            Level level = level(asked);
            if (!log.levels().showsAny(level) || !log.levels().shows(modOf(logger.getName()), level)) {
                return FilterReply.DENY;
            }
            Throwable thrown = error != null ? error : MessageFormatter.getThrowableCandidate(arguments);
            if (thrown == null || isReadable(thrown)) {
                return FilterReply.NEUTRAL;
            }
            write(
                    logger.getName(),
                    level,
                    isLifecycle(marker),
                    filled(format, arguments) + "\n" + thrown.getClass().getName()
                            + ", which cannot describe itself or its cause");
            return FilterReply.DENY;
        }

        /** Logback would pass on to the caller whatever an exception's own methods throw. */
        private static boolean isReadable(Throwable thrown) {
            try {
                return new ThrowableProxy(thrown).getClassName() != null;
            } catch (Throwable unreadable) {
                return false;
            }
        }
    }
}
