package dev.lamella.runtime.log;

import dev.lamella.api.ModContext;
import java.util.Optional;

/** Finds the mod on whose behalf a thread is running. */
public final class Origin {
    private Origin() {}

    /** The mod of a thread's context class loader. */
    public static Optional<String> of(Thread thread) {
        for (ClassLoader loader = thread.getContextClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof ModContext.Source source) {
                return Optional.of(source.context().name());
            }
        }
        return Optional.empty();
    }

    /** The mod of this thread; on a shared thread, the mod whose code is calling; else the runtime. */
    static String ofCaller() {
        Optional<String> mod = of(Thread.currentThread());
        if (mod.isPresent()) {
            return mod.get();
        }
        try {
            return ModContext.current().name();
        } catch (IllegalStateException outsideAnyMod) {
            return Log.RUNTIME;
        }
    }
}
