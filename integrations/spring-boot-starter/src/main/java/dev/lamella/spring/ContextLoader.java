package dev.lamella.spring;

import dev.lamella.api.Registration;
import org.jspecify.annotations.Nullable;

/** Changes a thread's context class loader for a while. */
final class ContextLoader {
    private ContextLoader() {}

    /** Closing the result puts the earlier class loader back. */
    static Registration set(@Nullable ClassLoader loader) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        return () -> thread.setContextClassLoader(before);
    }
}
