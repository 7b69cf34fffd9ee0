package dev.lamella.core.facility.jvm;

import java.io.PrintStream;
import java.lang.Thread.UncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;

/** The standard streams and the default handler before a callback, which may set them through reflection, as a script does. */
public record DefaultsSnapshot(
        PrintStream out, PrintStream err, @Nullable UncaughtExceptionHandler handler) {
    public static DefaultsSnapshot now() {
        return new DefaultsSnapshot(System.out, System.err, Thread.getDefaultUncaughtExceptionHandler());
    }

    /** Attributes to the loader's mod every change since this snapshot that no redirected call has recorded. */
    public void attributeChangesTo(@Nullable ClassLoader loader) {
        ModEffects mod = ModEffects.of(loader);
        if (mod != null && System.out != out) {
            JvmDefaults.out().noteUnseenChange(mod, out);
        }
        if (mod != null && System.err != err) {
            JvmDefaults.err().noteUnseenChange(mod, err);
        }
        if (mod != null && Thread.getDefaultUncaughtExceptionHandler() != handler) {
            JvmDefaults.uncaught().noteUnseenChange(mod, handler);
        }
    }
}
