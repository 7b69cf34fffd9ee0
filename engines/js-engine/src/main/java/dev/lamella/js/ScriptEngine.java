package dev.lamella.js;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Mod;
import dev.lamella.api.ModContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Source;
import org.jspecify.annotations.Nullable;

/** What all scripts share: Graal's engine, the watchdog of their time-outs, and the exports by which they find each other. */
final class ScriptEngine {
    private static final long WATCH_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Truffle would unpack a native library that only its compiler needs, and warn that a reloaded engine cannot load it again. */
    private static final Map<String, String> START_PROPERTIES =
            Map.of("truffle.attach.library", "none", "polyglotimpl.AttachLibraryFailureAction", "ignore");

    private final Engine engine;
    private final Source prelude = Source.newBuilder("js", resource("js-engine/prelude.js"), "prelude")
            .internal(true)
            .buildLiteral();
    private @Nullable Thread watchdog;
    private final Set<Realm> realms = ConcurrentHashMap.newKeySet();
    private final Map<Mod, Function<Realm, @Nullable Object>> exports = new ConcurrentHashMap<>();

    ScriptEngine() {
        List<String> unset = START_PROPERTIES.keySet().stream()
                .filter(key -> System.getProperty(key) == null)
                .toList();
        unset.forEach(key -> System.setProperty(key, START_PROPERTIES.get(key)));
        try {
            engine = inOwnLoader(() -> Engine.newBuilder("js")
                    .useSystemProperties(false)
                    .option("engine.WarnInterpreterOnly", "false")
                    .in(InputStream.nullInputStream())
                    .out(OutputStream.nullOutputStream())
                    .err(OutputStream.nullOutputStream())
                    .build());
        } finally {
            unset.forEach(System::clearProperty);
        }
    }

    /** A text from the engine's jar or its libraries. */
    static String resource(String path) {
        try (InputStream in =
                Objects.requireNonNull(ScriptEngine.class.getClassLoader().getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Graal looks for its parts through the context class loader, and keeps that. */
    private static <T> T inOwnLoader(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(ScriptEngine.class.getClassLoader());
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    Realm newRealm(ModContext mod) {
        Realm realm = inOwnLoader(() -> new Realm(
                mod,
                Context.newBuilder("js")
                        .engine(engine)
                        .allowHostAccess(HostAccess.NONE)
                        .allowExperimentalOptions(true)
                        .option("js.console", "false")
                        .option("js.load", "false")
                        .option("js.print", "false")
                        .option("js.esm-eval-returns-exports", "true")
                        .option("js.unhandled-rejections", "handler")
                        .option("js.text-encoding", "true")
                        .build(),
                prelude,
                this::forget));
        watchOver(realm);
        return realm;
    }

    /** Offers the exports of one load of a script, until the result is closed. */
    AutoCloseable export(Mod script, Function<Realm, @Nullable Object> value) {
        exports.put(script, value);
        return () -> exports.remove(script, value);
    }

    Optional<Function<Realm, @Nullable Object>> exportsOf(Mod script) {
        return Optional.ofNullable(exports.get(script));
    }

    /** The thread lives only while there are scripts, so that it never holds the engine in memory. */
    private synchronized void watchOver(Realm realm) {
        realms.add(realm);
        if (watchdog == null) {
            watchdog = new Thread(null, this::watch, "js-watchdog", 0, false);
            watchdog.setContextClassLoader(ScriptEngine.class.getClassLoader());
            watchdog.setDaemon(true);
            watchdog.start();
        }
    }

    private synchronized void forget(Realm realm) {
        realms.remove(realm);
        if (realms.isEmpty() && watchdog != null) {
            LockSupport.unpark(watchdog);
            watchdog = null;
        }
    }

    private synchronized boolean isWatchdog() {
        return Thread.currentThread() == watchdog;
    }

    private void watch() {
        while (isWatchdog()) {
            LockSupport.parkNanos(WATCH_EVERY_NANOS);
            realms.forEach(realm -> realm.lock().lookAtHolder());
            realms.forEach(realm -> realm.lock().stopHolderIfLate());
        }
    }
}
