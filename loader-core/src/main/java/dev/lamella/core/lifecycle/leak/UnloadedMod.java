package dev.lamella.core.lifecycle.leak;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.text.Text;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A weak reference to the class loader of an unloaded mod, with what a leak report says of that mod. */
final class UnloadedMod extends WeakReference<ModClassLoader> {
    final String mod;
    final String title;
    /** The threads that pointed at it when it was unloaded, which may hold it through a task or a thread-local. */
    final List<WeakReference<Thread>> suspects = new CopyOnWriteArrayList<>();

    UnloadedMod(ModClassLoader loader) {
        super(loader);
        Manifest manifest = loader.layer().snapshot().manifest();
        this.mod = manifest.name();
        this.title = Text.title(manifest);
    }

    boolean suspects(Thread thread) {
        return suspects.stream().anyMatch(suspect -> suspect.get() == thread);
    }
}
