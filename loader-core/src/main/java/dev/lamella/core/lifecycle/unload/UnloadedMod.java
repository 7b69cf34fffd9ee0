package dev.lamella.core.lifecycle.unload;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.text.Text;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;

/** A weak reference to the class loader of an unloaded mod, with what a leak report says of that mod. */
final class UnloadedMod extends WeakReference<ModClassLoader> {
    final String mod;
    final String title;
    final String loaderName;

    UnloadedMod(ModClassLoader loader, ReferenceQueue<ModClassLoader> collected) {
        super(loader, collected);
        Manifest manifest = loader.layer().snapshot().manifest();
        this.mod = manifest.name();
        this.title = Text.title(manifest);
        this.loaderName = loader.getName();
    }

    /** The sentence that a report on some copies of one mod begins with. */
    static String stillInMemory(List<UnloadedMod> copies) {
        String titles =
                Text.list(copies.stream().map(copy -> copy.title).distinct().toList());
        return (copies.size() == 1 ? titles + " is" : copies.size() + " copies of " + titles + " are")
                + " unloaded but still in memory.";
    }
}
