package dev.lamella.core.lifecycle.leak;

import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.SharedModules;
import java.beans.Introspector;
import java.lang.management.ManagementFactory;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ResourceBundle;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import javax.imageio.spi.IIORegistry;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Takes an unloaded mod's objects out of the JDK's global registries. A registry that no mod has used is left alone,
 * since even a look at it would load and start much of the JDK.
 */
public final class JdkRegistries {
    /** One registry. A sweep may call mod code, such as a handler's {@code close}. */
    public record Registry(String name, List<String> usedThrough, Sweep sweep) {}

    /** Takes one loader's objects out of a registry. */
    public interface Sweep {
        void of(ModClassLoader loader) throws Exception;
    }

    private static final List<Registry> ALL = List.of(
            new Registry("java.util.logging", List.of("java.util.logging.Logger"), Logging::sweep),
            new Registry("the security providers", List.of("java.security.Security"), JdkRegistries::sweepSecurity),
            new Registry("the MBean server", List.of("javax.management.MBeanServer"), Management::sweep),
            new Registry(
                    "the image formats",
                    List.of("javax.imageio.ImageIO", "javax.imageio.spi.IIORegistry"),
                    Images::sweep),
            new Registry(
                    "the bean cache",
                    List.of("java.beans.Introspector", "java.beans.PropertyDescriptor"),
                    loader -> Introspector.flushCaches()),
            new Registry(
                    "the network defaults",
                    List.of("java.net.Authenticator", "java.net.CookieHandler"),
                    JdkRegistries::sweepNetwork));

    private JdkRegistries() {}

    /** The registries that may hold something of a mod. */
    public static List<Registry> usedBy(ModClassLoader loader, SharedModules shared) {
        List<Registry> used = new ArrayList<>();
        if (loader.hasLoaded("java.sql.DriverManager")) {
            used.add(new Registry("the JDBC drivers", List.of(), JdbcDrivers::deregister));
        }
        for (Registry registry : ALL) {
            for (String className : registry.usedThrough()) {
                if (shared.isUsed(className)) {
                    used.add(registry);
                    break;
                }
            }
        }
        return used;
    }

    /** Clears what any mod may have left, which calls none of its code. */
    public static void clearCaches(ModClassLoader loader) {
        ResourceBundle.clearCache(loader);
        if (isOf(loader, Thread.getDefaultUncaughtExceptionHandler())) {
            Thread.setDefaultUncaughtExceptionHandler(null);
        }
    }

    /** Whether an object's class is of the loader, or of one that the mod has made under it. */
    static boolean isOf(ClassLoader loader, @Nullable Object object) {
        return object != null && isUnder(loader, object.getClass().getClassLoader());
    }

    static boolean isUnder(ClassLoader loader, @Nullable ClassLoader other) {
        return other != null && (other == loader || isUnder(loader, other.getParent()));
    }

    private static void sweepSecurity(ModClassLoader loader) {
        for (Provider provider : Security.getProviders()) {
            if (isOf(loader, provider)) {
                Security.removeProvider(provider.getName());
            }
        }
    }

    private static void sweepNetwork(ModClassLoader loader) {
        if (isOf(loader, Authenticator.getDefault())) {
            Authenticator.setDefault(null);
        }
        if (isOf(loader, CookieHandler.getDefault())) {
            CookieHandler.setDefault(null);
        }
    }

    // Each of these is a class of its own so that its part of the JDK is loaded only when it is swept.

    private static final class Logging {
        static void sweep(ModClassLoader loader) {
            LogManager manager = LogManager.getLogManager();
            for (String name : Collections.list(manager.getLoggerNames())) {
                java.util.logging.Logger logger = manager.getLogger(name);
                if (logger != null) {
                    sweep(loader, logger);
                }
            }
        }

        private static void sweep(ModClassLoader loader, java.util.logging.Logger logger) {
            if (isOf(loader, logger.getFilter())) {
                logger.setFilter(null);
            }
            for (Handler handler : logger.getHandlers()) {
                if (isOf(loader, handler)) {
                    logger.removeHandler(handler);
                    handler.close();
                    continue;
                }
                // The handler may be the host's, to which the mod has only given a part.
                if (isOf(loader, handler.getFilter())) {
                    handler.setFilter(null);
                }
                if (isOf(loader, handler.getFormatter())) {
                    handler.setFormatter(new java.util.logging.SimpleFormatter());
                }
            }
        }
    }

    private static final class Management {
        static void sweep(ModClassLoader loader) throws JMException {
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            for (ObjectName name : server.queryNames(null, null)) {
                try {
                    if (isUnder(loader, server.getClassLoaderFor(name))) {
                        server.unregisterMBean(name);
                    }
                } catch (InstanceNotFoundException e) {
                    // Its owner has just unregistered it.
                }
            }
        }
    }

    private static final class Images {
        static void sweep(ModClassLoader loader) {
            IIORegistry registry = IIORegistry.getDefaultInstance();
            List<Object> providers = new ArrayList<>();
            registry.getCategories()
                    .forEachRemaining(category ->
                            registry.getServiceProviders(category, false).forEachRemaining(providers::add));
            providers.stream().filter(provider -> isOf(loader, provider)).forEach(registry::deregisterServiceProvider);
        }
    }
}
