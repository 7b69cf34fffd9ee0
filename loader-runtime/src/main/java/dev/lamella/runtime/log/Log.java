package dev.lamella.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.Lamella;
import dev.lamella.runtime.text.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The process's log. Any thread may use it, and nothing that is logged makes it throw. */
public final class Log implements Thread.UncaughtExceptionHandler {
    /** The name of the runtime's own logger, which no mod can have. */
    public static final String RUNTIME = "lamella";

    private static final int MAX_MESSAGE = 65_536;

    private final Levels levels = new Levels();
    private final FloodGate gate = new FloodGate();
    private final PrintedLines out = new PrintedLines(this, Level.INFO);
    private final PrintedLines err = new PrintedLines(this, Level.WARN);
    private final PrintStream standardError = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private volatile Screen screen = new Screen.Plain(standardError);
    private volatile @Nullable ScreenQueue queue;
    private volatile @Nullable LogFile file;
    private volatile @Nullable Lamella lamella;

    Log() {}

    /** Makes a log the end of all that is logged through SLF4J or the JDK. Call it once, before anything is. */
    public static Log install() {
        var log = new Log();
        LogbackBinding.install(log);
        JulBridge.announce();
        return log;
    }

    /**
     * From now on, a standard error that nobody reads holds a caller up for about a second at most. Call it once, before
     * any mod runs.
     *
     * @return a standard error of which the same is true, for text that is not logged
     */
    public OutputStream showInBackground() {
        var started = new ScreenQueue(this, standardError);
        queue = started;
        return started.asStream();
    }

    /** From now on, logs what is printed to {@code System.out} and {@code System.err}, and what ends a thread. */
    public void capture() {
        System.setOut(out.asPrintStream());
        System.setErr(err.asPrintStream());
        Thread.setDefaultUncaughtExceptionHandler(this);
    }

    /** From now on, writes to files in a folder too, and shows the runtime's label, and hides each mod's secrets. */
    public void attach(Lamella lamella, Path folder) {
        this.lamella = lamella;
        this.file = new LogFile(folder, this);
    }

    /** From now on, writes to files in a folder, and shows only warnings and errors: the reply tells the rest. */
    public void attachStopped(Path folder) {
        Screen all = screen;
        screen = entry -> {
            if (entry.level().toInt() >= Level.WARN.toInt() || entry.origin().endsWith("download")) {
                all.show(entry);
            }
        };
        file = new LogFile(folder, this);
    }

    /**
     * Does ahead of time the slow part of writing the first line. A class that was first needed by a mod at the end of
     * its stack could fail to initialise, and would stay broken.
     */
    public void prepare() {
        LogFile current = file;
        if (current != null) {
            current.open();
        }
        entry(RUNTIME, Level.INFO, LogbackBinding.rehearse()).format(false);
    }

    /** Shows lines there, and no longer on standard error. */
    public void showOn(Screen screen) {
        this.screen = screen;
    }

    public Levels levels() {
        return levels;
    }

    /** Writes what mods printed without ending the line, and what a slow reader has yet to be shown. */
    public void flush() {
        out.flushAll();
        err.flushAll();
        ScreenQueue current = queue;
        if (current != null) {
            current.drain();
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        String mod = Origin.ofCaller();
        LoggerFactory.getLogger(mod.equals(RUNTIME) ? mod : "mod." + mod)
                .error("Thread \"{}\" died", thread.getName(), error);
    }

    /** Logs for a mod, within its level and its share of the log. */
    void write(String mod, Level level, String message) {
        if (!levels.shows(mod, level)) {
            return;
        }
        Entry entry = entry(mod, level, message);
        FloodGate.Verdict verdict = gate.admit(mod, level, entry.size(), System.nanoTime());
        if (verdict.notice() != null) {
            emit(entry(mod, Level.WARN, verdict.notice()));
        }
        if (verdict.admitted()) {
            emit(entry);
        }
    }

    /** Logs what the runtime says of itself or of a mod's lifecycle, which must be heard however much else is said. */
    void writeOwn(String subject, Level level, String message) {
        emit(entry(subject, level, message));
    }

    /** Tells of trouble with the log itself, on the screen alone. */
    void warnOnScreen(String message) {
        show(entry(RUNTIME, Level.WARN, message));
    }

    private Entry entry(String mod, Level level, String message) {
        Lamella current = lamella;
        String label = current == null ? "" : current.runtime().label().orElse("");
        String text = current == null ? message : current.withoutSecrets(mod, message);
        return Entry.of(System.currentTimeMillis(), level, label, mod, Text.cut(text, MAX_MESSAGE));
    }

    private void emit(Entry entry) {
        LogFile current = file;
        if (current != null) {
            current.append(entry.format(false));
        }
        show(entry);
    }

    private void show(Entry entry) {
        ScreenQueue current = queue;
        if (current == null) {
            screen.show(entry);
        } else {
            current.show(screen, entry);
        }
    }
}
