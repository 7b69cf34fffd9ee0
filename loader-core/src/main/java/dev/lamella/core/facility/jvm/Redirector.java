package dev.lamella.core.facility.jvm;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.function.BooleanSupplier;

/** Rewrites the classes of one runtime's mods, and gives each load of a mod the record of what its code does. */
public final class Redirector {
    private final RuntimeThreads threads;
    private final BooleanSupplier unloadsAtExit;
    private final Redirects table = new Redirects();
    private final boolean enabled;

    /** {@code unloadsAtExit} tells whether the mods will be unloaded before an exit of the JVM that begins now. */
    public Redirector(RuntimeThreads threads, BooleanSupplier unloadsAtExit, boolean enabled) {
        this.enabled = enabled;
        this.threads = threads;
        this.unloadsAtExit = unloadsAtExit;
    }

    /** Call it before the loader defines a class. */
    public ModEffects attach(ModClassLoader loader, Scope scope) {
        var effects = new ModEffects(this, loader, scope);
        loader.adaptWith(effects);
        return effects;
    }

    boolean unloadsAtExit() {
        return unloadsAtExit.getAsBoolean();
    }

    Chore newChore(BooleanSupplier work) {
        return new Chore(threads, work);
    }

    Thread newExitHook(Runnable body) {
        return threads.detached("shutdown-hooks", body);
    }

    /**
     * Returns the rewritten class. Returns the same array if the class needs no change or cannot be read. In the second
     * case the JVM will report the cause.
     */
    byte[] rewrite(byte[] file, ClassLoader loader) {
        try {
            return enabled && table.mayApplyTo(file)
                    ? ClassRewriter.rewrite(file, new CallMatcher(table, loader))
                    : file;
        } catch (RuntimeException | StackOverflowError e) {
            Log.CORE.debug("A class of {} is loaded as it is: {}", loader.getName(), ErrorText.describe(e));
            return file;
        }
    }
}
