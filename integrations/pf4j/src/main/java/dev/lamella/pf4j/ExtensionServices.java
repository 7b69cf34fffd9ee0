package dev.lamella.pf4j;

import dev.lamella.api.ModContext;
import dev.lamella.api.Registration;
import dev.lamella.api.Services;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.AbstractExtensionFinder;
import org.pf4j.Extension;
import org.pf4j.ExtensionFactory;
import org.pf4j.Plugin;
import org.pf4j.PluginWrapper;

/**
 * Offers the extensions of a plugin, or of the application, as services of their interfaces, for mods that do not know PF4J.
 * Each is made at its first call.
 */
final class ExtensionServices {
    private final LamellaPluginManager manager;
    private final Services services;
    /** Each extension, with its registrations while the plugins that it needs are running. */
    private final Map<Class<?>, List<Registration>> offered = new LinkedHashMap<>();

    private final String self;

    private ExtensionServices(
            LamellaPluginManager manager,
            Services services,
            String self,
            Collection<String> names,
            ClassLoader loader) {
        this.manager = manager;
        this.services = services;
        this.self = self;
        for (String name : names) {
            try {
                offered.put(loader.loadClass(name), new ArrayList<>());
            } catch (ClassNotFoundException | LinkageError needsAnAbsentPlugin) {
                // PF4J's finder logs it at a look-up.
            }
        }
        update();
    }

    static void offerHosts(LamellaPluginManager manager, Services services) {
        var unused = new ExtensionServices(
                manager, services, "", manager.getExtensionClassNames(null), Plugin.class.getClassLoader());
    }

    /** The services last until the plugin stops. */
    static void offer(LamellaPluginManager manager, PluginEntry plugin) {
        ModContext mod = plugin.mod;
        var all = new ExtensionServices(
                manager, mod.services(), plugin.wrapper().getPluginId(), plugin.index(), mod.classLoader());
        if (all.offered.keySet().stream()
                .anyMatch(type -> neededBy(type).findAny().isPresent())) {
            manager.mods.conditional.add(all);
            mod.own(() -> manager.mods.conditional.remove(all));
        }
    }

    private static Stream<String> neededBy(Class<?> type) {
        return Stream.ofNullable(AbstractExtensionFinder.findExtensionAnnotation(type))
                .flatMap(extension -> Stream.of(extension.plugins()));
    }

    /** Adds and removes the services whose extensions need a plugin that has come or gone. */
    synchronized void update() {
        offered.forEach((type, registrations) -> {
            boolean isWanted = neededBy(type).allMatch(id -> id.equals(self) || isStarted(manager.getPlugin(id)));
            if (!isWanted) {
                registrations.forEach(Registration::close);
                registrations.clear();
            } else if (registrations.isEmpty()) {
                provide(type, registrations);
            }
        });
    }

    private static boolean isStarted(@Nullable PluginWrapper plugin) {
        return plugin != null && plugin.getPluginState().isStarted();
    }

    private void provide(Class<?> type, List<Registration> registrations) {
        Extension annotation = AbstractExtensionFinder.findExtensionAnnotation(type);
        var lazy = new Lazy(manager.getExtensionFactory(), type);
        try {
            ExtensionHandle.interfacesOf(type)
                    .forEach(point ->
                            registrations.add(provide(point, lazy, annotation == null ? 0 : annotation.ordinal())));
        } catch (IllegalStateException stopping) {
            // The plugin offers them again at its next start.
        }
    }

    private <T> Registration provide(Class<T> point, Lazy extension, int ordinal) {
        Object proxy = Proxy.newProxyInstance(extension.type.getClassLoader(), new Class<?>[] {point}, extension);
        return services.provide(point, point.cast(proxy), ordinal);
    }

    private static final class Lazy implements InvocationHandler {
        final Class<?> type;

        private final ExtensionFactory factory;
        private @Nullable Object extension;

        Lazy(ExtensionFactory factory, Class<?> type) {
            this.factory = factory;
            this.type = type;
        }

        private synchronized Object extension() {
            extension = extension != null ? extension : factory.create(type);
            return extension;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
                throws Throwable {
            if (method.getDeclaringClass() == Object.class && !method.getName().equals("toString")) {
                return arguments == null ? (Object) hashCode() : (Object) (proxy == arguments[0]);
            }
            try {
                return method.invoke(extension(), arguments);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
            }
        }
    }
}
