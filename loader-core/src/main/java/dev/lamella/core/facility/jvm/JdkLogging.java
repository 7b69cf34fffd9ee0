package dev.lamella.core.facility.jvm;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles.Lookup;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.logging.ErrorManager;
import java.util.logging.FileHandler;
import java.util.logging.Filter;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.SocketHandler;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes {@code java.util.logging} for a mod. Each level, filter and the like is a {@link GlobalValue}, and so is whether
 * a logger has a handler.
 */
public final class JdkLogging {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            java.util.logging.Logger+ addHandler removeHandler setLevel setFilter setUseParentHandlers
            java.util.logging.Handler+ setLevel setFilter setFormatter setErrorManager
            java.util.logging.LogManager reset readConfiguration updateConfiguration
            java.util.logging.LogManager addConfigurationListener
            """;

    /** The handlers that the mod has added, which are closed once no logger has them. */
    private final WeakBag<Handler> added = new WeakBag<>();

    private final WeakBag<Runnable> listeners = new WeakBag<>();

    private JdkLogging() {}

    private static JdkLogging of(ModEffects mod) {
        return mod.part(JdkLogging.class, unused -> new JdkLogging());
    }

    /** One property of a logger or a handler. */
    private record Key(Object of, Object property) {}

    public static void addHandler(Logger logger, Handler handler, Lookup caller) {
        change(logger, attachment(logger, handler), () -> logger.addHandler(handler), caller);
        of(ModEffects.of(caller)).added.add(handler);
    }

    public static void removeHandler(Logger logger, Handler handler, Lookup caller) {
        change(logger, attachment(logger, handler), () -> logger.removeHandler(handler), caller);
    }

    public static void setLevel(Logger logger, @Nullable Level level, Lookup caller) {
        change(logger, level(logger), () -> logger.setLevel(level), caller);
    }

    public static void setFilter(Logger logger, @Nullable Filter filter, Lookup caller) {
        change(logger, filter(logger), () -> logger.setFilter(filter), caller);
    }

    public static void setUseParentHandlers(Logger logger, boolean use, Lookup caller) {
        change(logger, useOfParent(logger), () -> logger.setUseParentHandlers(use), caller);
    }

    public static void setLevel(Handler handler, Level level, Lookup caller) {
        change(
                handler,
                new GlobalValue<Level>(new Key(handler, "level"), handler::getLevel, handler::setLevel),
                () -> handler.setLevel(level),
                caller);
    }

    public static void setFilter(Handler handler, @Nullable Filter filter, Lookup caller) {
        change(handler, filter(handler), () -> handler.setFilter(filter), caller);
    }

    public static void setFormatter(Handler handler, Formatter formatter, Lookup caller) {
        change(handler, formatter(handler), () -> handler.setFormatter(formatter), caller);
    }

    public static void setErrorManager(Handler handler, ErrorManager manager, Lookup caller) {
        change(
                handler,
                new GlobalValue<ErrorManager>(
                        new Key(handler, "errors"), handler::getErrorManager, handler::setErrorManager),
                () -> handler.setErrorManager(manager),
                caller);
    }

    public static LogManager addConfigurationListener(LogManager manager, Runnable listener, Lookup caller) {
        manager.addConfigurationListener(listener);
        of(ModEffects.of(caller)).listeners.add(listener);
        return manager;
    }

    /** Makes a change. A change to an object that only the mod uses needs no undo, and must not be recorded. */
    private static <T extends @Nullable Object> void change(
            Object subject, GlobalValue<T> value, Runnable call, Lookup caller) {
        ModEffects mod = ModEffects.of(caller);
        boolean isShared = !mod.owns(subject)
                && (subject instanceof Logger logger ? logger.getName() != null : isOthers((Handler) subject, mod));
        if (!isShared) {
            call.run();
            return;
        }
        T before = value.getter().get();
        call.run();
        value.noteChange(mod, before);
    }

    private static boolean isOthers(Handler handler, ModEffects mod) {
        return !of(mod).added.all(Handler.class).contains(handler) && isAttached(handler);
    }

    private static boolean isAttached(Handler handler) {
        return loggers().stream()
                .anyMatch(logger -> attachment(logger, handler).getter().get());
    }

    public static void reset(LogManager manager, Lookup caller) throws IOException {
        reconfigure(manager::reset, true, caller);
    }

    public static void readConfiguration(LogManager manager, Lookup caller) throws IOException {
        reconfigure(manager::readConfiguration, true, caller);
    }

    public static void readConfiguration(LogManager manager, InputStream file, Lookup caller) throws IOException {
        reconfigure(() -> manager.readConfiguration(file), true, caller);
    }

    public static void updateConfiguration(
            LogManager manager, Function<String, BiFunction<String, String, String>> mapper, Lookup caller)
            throws IOException {
        reconfigure(() -> manager.updateConfiguration(mapper), false, caller);
    }

    public static void updateConfiguration(
            LogManager manager,
            InputStream file,
            Function<String, BiFunction<String, String, String>> mapper,
            Lookup caller)
            throws IOException {
        reconfigure(() -> manager.updateConfiguration(file, mapper), false, caller);
    }

    private interface Reconfiguration {
        void run() throws IOException;
    }

    /**
     * Records the effects of a change to the whole configuration. The JDK would close every handler permanently, so
     * handlers that are not the mod's are detached first.
     */
    private static void reconfigure(Reconfiguration call, boolean resets, Lookup caller) throws IOException {
        ModEffects mod = ModEffects.of(caller);
        Map<Logger, LoggerState> before = states();
        GlobalValue<String> properties =
                new GlobalValue<>(LogManager.class, JdkLogging::properties, JdkLogging::setProperties);
        String propertiesBefore = properties();
        List<Handler> own = of(mod).added.all(Handler.class);
        before.forEach((logger, was) -> was.handlers().stream()
                .filter(handler -> !own.contains(handler))
                .forEach(logger::removeHandler));
        try {
            call.run();
        } finally {
            if (!resets) {
                before.forEach((logger, was) -> was.handlers().stream()
                        .filter(handler -> !own.contains(handler))
                        .forEach(logger::addHandler));
            }
            states().forEach((logger, now) ->
                    before.getOrDefault(logger, LoggerState.NEW).noteChanges(logger, now, mod));
            properties.noteChange(mod, propertiesBefore);
        }
    }

    private record LoggerState(@Nullable Level level, boolean usesParent, List<Handler> handlers) {
        static final LoggerState NEW = new LoggerState(null, true, List.of());

        void noteChanges(Logger logger, LoggerState now, ModEffects mod) {
            JdkLogging.level(logger).noteChange(mod, level);
            useOfParent(logger).noteChange(mod, usesParent);
            Stream.concat(handlers.stream(), now.handlers.stream())
                    .filter(handler -> handlers.contains(handler) != now.handlers.contains(handler))
                    .forEach(handler -> attachment(logger, handler).noteChange(mod, handlers.contains(handler)));
            now.handlers.stream().filter(handler -> !handlers.contains(handler)).forEach(of(mod).added::add);
        }

        void restore(Logger logger) {
            logger.setLevel(level);
            logger.setUseParentHandlers(usesParent);
            for (Handler made : logger.getHandlers()) {
                logger.removeHandler(made);
                close(made);
            }
            handlers.forEach(logger::addHandler);
        }
    }

    private static Map<Logger, LoggerState> states() {
        Map<Logger, LoggerState> states = new HashMap<>();
        loggers()
                .forEach(logger -> states.put(
                        logger,
                        new LoggerState(
                                logger.getLevel(), logger.getUseParentHandlers(), List.of(logger.getHandlers()))));
        return states;
    }

    private static List<Logger> loggers() {
        LogManager manager = LogManager.getLogManager();
        return Collections.list(manager.getLoggerNames()).stream()
                .map(manager::getLogger)
                .filter(Objects::nonNull)
                .toList();
    }

    /**
     * Returns the configuration as the text of a properties file. The JDK exposes it only during an update, so this
     * method makes an update that changes nothing.
     */
    private static String properties() {
        var found = new Properties();
        var text = new ByteArrayOutputStream();
        try {
            LogManager.getLogManager().updateConfiguration(InputStream.nullInputStream(), key -> (old, unused) -> {
                found.put(key, old);
                return old;
            });
            found.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(StandardCharsets.ISO_8859_1)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    /** Sets the configuration for future loggers, and leaves existing loggers unchanged. */
    private static void setProperties(String text) {
        Map<Logger, LoggerState> before = states();
        before.forEach((logger, was) -> was.handlers().forEach(logger::removeHandler));
        try {
            LogManager.getLogManager()
                    .updateConfiguration(new ByteArrayInputStream(text.getBytes(StandardCharsets.ISO_8859_1)), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            before.forEach((logger, was) -> was.restore(logger));
        }
    }

    /**
     * Attributes to the mod the values whose classes belong to it, as happens after a call through reflection. Call
     * this before the mod's values are undone.
     */
    public static void attributeByClass(ModEffects mod) {
        of(mod).listeners.takeAll(Runnable.class).forEach(LogManager.getLogManager()::removeConfigurationListener);
        for (Logger logger : loggers()) {
            filter(logger).attributeByClass(mod, null);
            for (Handler handler : logger.getHandlers()) {
                if (mod.owns(handler)) {
                    logger.removeHandler(handler);
                    of(mod).added.add(handler);
                } else {
                    filter(handler).attributeByClass(mod, null);
                    formatter(handler).attributeByClass(mod, new SimpleFormatter());
                }
            }
        }
    }

    /**
     * Closes the handlers that the mod has added and that no logger has any more. Call this after the mod's values are
     * undone.
     */
    public static void closeHandlers(ModEffects mod) {
        of(mod).added.takeAll(Handler.class).stream()
                .filter(handler -> !isAttached(handler))
                .forEach(JdkLogging::close);
    }

    /** The stream of a plain {@link StreamHandler} is usually {@code System.out}. */
    private static void close(Handler handler) {
        if (handler instanceof StreamHandler
                && !(handler instanceof FileHandler)
                && !(handler instanceof SocketHandler)) {
            handler.flush();
        } else {
            handler.close();
        }
    }

    private static GlobalValue<Boolean> attachment(Logger logger, Handler handler) {
        return new GlobalValue<>(
                new Key(logger, handler),
                () -> Arrays.asList(logger.getHandlers()).contains(handler),
                attached -> {
                    // A handler may have been added more than once.
                    Stream.of(logger.getHandlers()).filter(handler::equals).forEach(logger::removeHandler);
                    if (attached) {
                        logger.addHandler(handler);
                    }
                });
    }

    private static GlobalValue<@Nullable Level> level(Logger logger) {
        return new GlobalValue<>(new Key(logger, "level"), logger::getLevel, logger::setLevel);
    }

    private static GlobalValue<Boolean> useOfParent(Logger logger) {
        return new GlobalValue<>(new Key(logger, "parent"), logger::getUseParentHandlers, logger::setUseParentHandlers);
    }

    private static GlobalValue<@Nullable Filter> filter(Logger logger) {
        return new GlobalValue<>(new Key(logger, "filter"), logger::getFilter, logger::setFilter);
    }

    private static GlobalValue<@Nullable Filter> filter(Handler handler) {
        return new GlobalValue<>(new Key(handler, "filter"), handler::getFilter, handler::setFilter);
    }

    /** A handler may begin without a formatter, but its formatter cannot be set to {@code null}. */
    private static GlobalValue<@Nullable Formatter> formatter(Handler handler) {
        return new GlobalValue<>(
                new Key(handler, "formatter"),
                handler::getFormatter,
                next -> handler.setFormatter(next == null ? new SimpleFormatter() : next));
    }
}
