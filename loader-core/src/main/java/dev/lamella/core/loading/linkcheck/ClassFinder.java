package dev.lamella.core.loading.linkcheck;

import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ClassSource;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.ModLayer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds classes where the class loaders would, and defines none of a mod. It holds layers, so it lasts for one check. */
final class ClassFinder {
    /** What has been looked up for one layer. */
    private static final class View {
        final Map<String, List<ClassSource>> sources = new HashMap<>();
        final Map<String, @Nullable FoundClass> visible = new HashMap<>();
        final Map<String, FoundClass> own = new HashMap<>();
    }

    private final Map<ModLayer, View> views = new HashMap<>();
    private final Map<Class<?>, FoundClass> shared = new HashMap<>();

    private final Map<Class<?>, ClassOutline> sharedOutlines;

    ClassFinder(Map<Class<?>, ClassOutline> sharedOutlines) {
        this.sharedOutlines = sharedOutlines;
    }

    private View view(ModLayer layer) {
        return views.computeIfAbsent(layer, unseen -> new View());
    }

    /** Where a mod would look for a class, in order. */
    List<ClassSource> sources(ModLayer layer, String className) {
        String folder = className.substring(0, className.lastIndexOf('/') + 1);
        List<ClassSource> sources = view(layer).sources.get(folder);
        if (sources == null) {
            sources = layer.loader().sourcesOf(ModContent.packageOfResource(className));
            view(layer).sources.put(folder, sources);
        }
        return sources;
    }

    @Nullable
    FoundClass find(ClassSource from, String name) {
        ModLayer layer = from.layer();
        return layer == null ? findShared(from.module(), name) : find(layer, name);
    }

    @Nullable
    FoundClass find(ModLayer layer, String name) {
        Map<String, @Nullable FoundClass> visible = view(layer).visible;
        FoundClass found = visible.get(name);
        if (found == null && !visible.containsKey(name)) {
            for (ClassSource source : sources(layer, name)) {
                found = found != null ? found : findIn(source, name);
            }
            Class<?> ofAgent = found == null ? ModClassLoader.onBootPath(name.replace('/', '.')) : null;
            found = ofAgent == null ? found : findShared(ofAgent.getModule(), name);
            visible.put(name, found);
        }
        return found;
    }

    private @Nullable FoundClass findIn(ClassSource source, String name) {
        ModLayer layer = source.layer();
        ModContent content = source.content();
        if (layer == null || content == null) {
            return findShared(source.module(), name);
        }
        FoundClass found = view(layer).own.get(name);
        if (found == null && content.has(name + ".class")) {
            found = new FoundClass(name, source, ClassOutline.of(content, name), this);
            view(layer).own.put(name, found);
        }
        return found;
    }

    /** Only its loader knows what a host has, and in which module. The class is loaded, but not initialized. */
    private @Nullable FoundClass findShared(Module module, String name) {
        Class<?> type;
        try {
            type = Class.forName(name.replace('/', '.'), false, module.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            return null;
        }
        FoundClass found = shared.get(type);
        if (found == null) {
            found = new FoundClass(
                    name,
                    new ClassSource(type.getModule(), null, null),
                    sharedOutlines.computeIfAbsent(type, ClassOutline::of),
                    this);
            shared.put(type, found);
        }
        return found;
    }
}
