package dev.lamella.pf4j;

import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** The handles to the extensions of one version of a plugin. */
final class ExtensionHandles {
    private final LamellaPluginManager manager;
    private final PluginEntry entry;
    private final Set<ExtensionHandle> bound = Collections.newSetFromMap(new WeakHashMap<>());
    /** The last handle for each extension point and class, so that a factory of singletons still gives the same object twice. */
    private final Map<List<Class<?>>, WeakReference<Object>> last = new HashMap<>();

    ExtensionHandles(LamellaPluginManager manager, PluginEntry entry) {
        this.manager = manager;
        this.entry = entry;
    }

    /** A handle to an extension that has been made of a class, or the extension itself if the extension point is no public interface. */
    synchronized <T> T of(Class<T> point, Class<?> source, T extension) {
        if (!ExtensionHandle.canImplement(point) || !point.isInstance(extension)) {
            return extension;
        }
        WeakReference<Object> known = last.get(List.of(point, source));
        Object proxy = known == null ? null : known.get();
        if (proxy == null || !((ExtensionHandle) Proxy.getInvocationHandler(proxy)).isFor(extension)) {
            var handle = new ExtensionHandle(manager, entry.mod.name(), source.getName());
            bind(handle, extension);
            proxy = handle.proxy(point, source, entry.wrapper().getPluginId());
            last.put(List.of(point, source), new WeakReference<>(proxy));
        }
        return point.cast(proxy);
    }

    synchronized void bind(ExtensionHandle handle, Object extension) {
        handle.reach(entry, extension);
        bound.add(handle);
    }

    /** The application may keep a handle, which must not keep this version in memory. */
    synchronized void release() {
        bound.forEach(handle -> handle.leave(entry));
        bound.clear();
        last.clear();
    }
}
