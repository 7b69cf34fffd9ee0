package dev.lamella.js;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Registration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One script mod's context, and the one way to run code in it. */
final class Realm implements AutoCloseable {
    private static final AtomicLong SERIALS = new AtomicLong();

    private final long serial = SERIALS.incrementAndGet();
    private final ModContext mod;
    private final Context context;
    private final ScriptLock lock;
    private final long timeoutNanos;
    private final Consumer<Realm> onClosed;
    private final GraalInternals internals;
    private final Map<String, Value> helpers = new HashMap<>();
    private final Timers timers = new Timers(this);
    private final Values values = new Values(this);
    private final ScriptApi api = new ScriptApi(this);

    /** The runs under way. One of them may have unloaded this very script, and must still reach its end. */
    private int runs;

    private boolean unloaded;

    Realm(ModContext mod, Context context, Source prelude, Consumer<Realm> onClosed) {
        this.mod = mod;
        this.context = context;
        this.onClosed = onClosed;

        this.timeoutNanos = mod.runtime().callbackTimeout().toNanos();
        context.enter();
        try {
            Value made = context.eval(prelude).execute(builtin(args -> {
                mod.logger().atLevel(Level.valueOf(args[0].asString())).log("{}", args[1].asString());
                return null;
            }));
            made.getMemberKeys().forEach(name -> helpers.put(name, made.getMember(name)));
            internals = new GraalInternals();
        } finally {
            context.leave();
        }
        lock = new ScriptLock(context, internals, mod);
    }

    long serial() {
        return serial;
    }

    ModContext mod() {
        return mod;
    }

    Context context() {
        return context;
    }

    ScriptLock lock() {
        return lock;
    }

    long timeoutNanos() {
        return timeoutNanos;
    }

    GraalInternals internals() {
        return internals;
    }

    Timers timers() {
        return timers;
    }

    Values values() {
        return values;
    }

    ScriptApi api() {
        return api;
    }

    /**
     * Runs script code on this thread, under the script's lock and a deadline, and then the promise jobs that it made.
     *
     * @throws ModRefusal if the script threw one
     * @throws ScriptError if it failed in any other way
     */
    <T extends @Nullable Object> T run(Supplier<T> work) {
        synchronized (this) {
            if (unloaded && runs == 0) {
                throw new ScriptError("The script " + mod.name() + " has been unloaded.");
            }
            runs++;
        }
        try {
            return Turn.take(this, () -> {
                try {
                    return runHoldingJobs(work);
                } finally {
                    runJobs();
                }
            });
        } catch (Halt e) {
            throw new ScriptError(String.valueOf(e.getMessage()));
        } finally {
            endRun();
        }
    }

    /** So that a promise which the script returns has its handler before anybody looks for lost rejections. */
    private <T extends @Nullable Object> T runHoldingJobs(Supplier<T> work) {
        try (Registration held = internals.holdJobs()) {
            try {
                T result = work.get();
                if (Turn.current().isLate()) {
                    Turn.current().check();
                }
                return result;
            } catch (PolyglotException e) {
                throw ScriptError.of(this, e);
            }
        }
    }

    private void runJobs() {
        if (Turn.current().isCallback()) {
            return;
        }
        try {
            helper("undefined");
        } catch (PolyglotException e) {
            throw ScriptError.of(this, e);
        }
    }

    private synchronized void endRun() {
        if (--runs == 0 && unloaded) {
            closeContext();
        }
    }

    @Override
    public synchronized void close() {
        unloaded = true;
        if (runs == 0) {
            closeContext();
        }
    }

    private void closeContext() {
        onClosed.accept(this);
        boolean interrupted = Thread.interrupted();
        try {
            context.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Calls a function of {@code prelude.js}. */
    Value helper(String name, @Nullable Object... args) {
        return Objects.requireNonNull(helpers.get(name), name).execute(args);
    }

    /** A function that the engine gives to a script. */
    static ProxyExecutable builtin(Function<Value[], @Nullable Object> code) {
        return args -> {
            Turn.current().check();
            return code.apply(args);
        };
    }

    /** Throws an error of that built-in class into the script. It is declared to return, for the caller's {@code throw}. */
    RuntimeException error(String type, String message) {
        return helper("error", type, message).throwException();
    }

    RuntimeException typeError(String message) {
        return error("TypeError", message);
    }
}
