package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.text.ErrorText;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of a runtime's mods a thread is working for. */
final class ThreadOwners {
    private final ModManagerRegistry managers;

    ThreadOwners(ModManagerRegistry managers) {
        this.managers = managers;
    }

    /**
     * The mod of a context class loader. Each call into a mod sets the context class loader, and a new thread inherits
     * it from the thread that creates it.
     */
    @Nullable
    String of(@Nullable ClassLoader contextLoader) {
        if (contextLoader instanceof ModClassLoader mod && managers.hasLoader(mod.getName())) {
            return mod.layer().snapshot().name();
        }
        return contextLoader == null ? null : of(contextLoader.getParent());
    }

    /**
     * The mod of a thread that is in no call. Its loader is not enough: the common pool runs a mod's code without it, and a
     * pool of the host's inherits one from whoever first wakes it.
     */
    @Nullable
    String of(@Nullable ClassLoader contextLoader, StackTraceElement[] stack) {
        String inherited = of(contextLoader);
        for (int i = stack.length - 1; i >= 0; i--) {
            String loaderName = stack[i].getClassLoaderName();
            if (managers.hasLoader(loaderName)) {
                return inherited != null ? inherited : ModManagerRegistry.modOfLoader(loaderName);
            }
        }
        return Stream.of(stack).allMatch(ErrorText::isOfJdk) ? inherited : null;
    }
}
