package dev.lamella.core.loading.discovery;

import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds what the host's class path, or the launch module path, adds to the runtime. */
public final class LaunchPath {
    private LaunchPath() {}

    /** The loader to search with, which is this thread's. */
    public static ClassLoader loader() {
        return Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
    }

    /** Returns the providers of a service. A provider that cannot be created is logged and skipped. */
    public static <T> List<T> services(Class<T> type, ClassLoader loader) {
        List<T> found = new ArrayList<>();
        LaunchPath.class.getModule().addUses(type);
        for (Iterator<T> providers = ServiceLoader.load(type, loader).iterator(); ; ) {
            try {
                if (!providers.hasNext()) {
                    return found;
                }
                found.add(providers.next());
            } catch (ServiceConfigurationError e) {
                Log.CORE.warn(
                        "A {} on the launch path is passed over: {}", type.getSimpleName(), ErrorText.describe(e));
            }
        }
    }
}
