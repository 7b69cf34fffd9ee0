package dev.lamella.pf4j;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.Plugin;

/**
 * Stands for an extension that the application has looked up. Each call through it is a call into the plugin's mod, so it waits out an update,
 * and a stop waits for it. After an update, the manager's factory makes the extension again from the new version's class.
 */
final class ExtensionHandle implements InvocationHandler {
    /** For each extension point, the class loader of each plugin's handles. It tells {@code whichPlugin} where a handle is from. */
    private static final ClassValue<Map<String, Loader>> LOADERS = new ClassValue<>() {
        @Override
        protected Map<String, Loader> computeValue(Class<?> point) {
            return new ConcurrentHashMap<>();
        }
    };

    private static final class Loader extends ClassLoader {
        final String plugin;

        Loader(String plugin, @Nullable ClassLoader parent) {
            super(parent);
            this.plugin = plugin;
        }
    }

    private record Target(PluginEntry entry, Object extension) {}

    private final LamellaPluginManager manager;
    private final String mod;
    private final String className;
    private final AtomicReference<@Nullable Target> target = new AtomicReference<>();

    ExtensionHandle(LamellaPluginManager manager, String mod, String className) {
        this.manager = manager;
        this.mod = mod;
        this.className = className;
    }

    static boolean canImplement(Class<?> type) {
        return type.isInterface()
                && Modifier.isPublic(type.getModifiers())
                && !type.isSealed()
                && type.getModule().isExported(type.getPackageName());
    }

    /** The interfaces of a class, however indirect, that a proxy can implement. */
    static Stream<Class<?>> interfacesOf(Class<?> type) {
        Stream<Class<?>> inherited = Stream.concat(
                        Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                .flatMap(ExtensionHandle::interfacesOf);
        return Stream.concat(Stream.<Class<?>>of(type).filter(ExtensionHandle::canImplement), inherited)
                .distinct();
    }

    /** The id of the plugin that a handle's class is for. */
    static Optional<String> pluginOf(Class<?> type) {
        return type.getClassLoader() instanceof Loader loader ? Optional.of(loader.plugin) : Optional.empty();
    }

    /** The proxy also has the extension's other interfaces that belong to no plugin, so that the application can still cast it to those. */
    Object proxy(Class<?> point, Class<?> source, String plugin) {
        Loader loader = LOADERS.get(point)
                .computeIfAbsent(
                        plugin,
                        id -> new Loader(
                                id, Objects.requireNonNullElse(point.getClassLoader(), Plugin.class.getClassLoader())));
        Class<?>[] interfaces = interfacesOf(source)
                .filter(type -> type == point || !(type.getClassLoader() instanceof ModContext.Source))
                .toArray(Class<?>[]::new);
        return Proxy.newProxyInstance(loader, interfaces, this);
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isFor(Object extension) {
        Target present = target.get();
        return present != null && present.extension() == extension;
    }

    void reach(PluginEntry entry, Object extension) {
        target.set(new Target(entry, extension));
    }

    void leave(PluginEntry entry) {
        target.updateAndGet(present -> present != null && present.entry().equals(entry) ? null : present);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        if (method.getDeclaringClass() == Object.class && !method.getName().equals("toString")) {
            return arguments == null ? (Object) hashCode() : (Object) (proxy == arguments[0]);
        }
        Mods mods = manager.mods.modsFor(mod);
        Registration entered;
        try {
            entered = mods.enter(mod);
        } catch (ServiceUnavailableException e) {
            PluginEntry entry = startedDuringCallback(proxy).orElseThrow(() -> e);
            return invoke(entry, method, extensionIn(entry, method.getDeclaringClass()), arguments);
        }
        try (Registration call = entered) {
            PluginEntry entry = manager.mods
                    .entryOf(Thread.currentThread().getContextClassLoader())
                    .orElseThrow(() -> unavailable("it is no longer a PF4J plugin"));
            Object result = invoke(entry, method, extensionIn(entry, method.getDeclaringClass()), arguments);
            if (result instanceof CompletionStage<?> pending) {
                Registration rest = mods.enterAsync(mod);
                var unused = pending.whenComplete((value, failure) -> rest.close());
            }
            return result;
        }
    }

    /**
     * A plugin's {@code stop} and the listeners run as part of an operation, when the mod admits no calls. PF4J still lists a version as
     * started then, and that version cannot change before they return.
     */
    private Optional<PluginEntry> startedDuringCallback(Object proxy) {
        return pluginOf(proxy.getClass())
                .filter(id -> Thread.currentThread() instanceof Mods.NeverWaits)
                .map(id -> (ModWrapper) manager.listed(id))
                .filter(plugin -> plugin.getPluginState().isStarted())
                .flatMap(ModWrapper::entry);
    }

    /** A probation judges an update by these counts. */
    private static @Nullable Object invoke(
            PluginEntry entry, Method method, Object extension, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        try {
            Object result = method.invoke(extension, arguments);
            entry.mod.countCall(0, null);
            return result;
        } catch (InvocationTargetException e) {
            Throwable thrown = Objects.requireNonNull(e.getCause());
            boolean isError =
                    thrown instanceof Error || (thrown instanceof RuntimeException && !(thrown instanceof ModRefusal));
            entry.mod.countCall(0, isError ? method.getName() + " threw " + thrown : null);
            throw thrown;
        }
    }

    private Object extensionIn(PluginEntry entry, Class<?> point) {
        Target present = target.get();
        Object extension = present != null && present.entry().equals(entry) ? present.extension() : makeIn(entry);
        if (!point.isInstance(extension)) {
            throw unavailable("the plugin's new version does not implement this " + point.getName());
        }
        return extension;
    }

    private Object makeIn(PluginEntry entry) {
        if (!entry.index().contains(className)) {
            throw unavailable("the plugin's new version does not have it");
        }
        try {
            Object made =
                    manager.getExtensionFactory().create(entry.mod.classLoader().loadClass(className));
            entry.handles.bind(this, made);
            return made;
        } catch (ClassNotFoundException | RuntimeException e) {
            entry.mod.countCall(0, "the extension " + className + " cannot be made: " + e);
            throw unavailable("it cannot be made again in the plugin's new version: " + e);
        }
    }

    private ServiceUnavailableException unavailable(String cause) {
        return new ServiceUnavailableException(
                mod, "The extension " + className + " is unavailable, because " + cause + ".");
    }
}
