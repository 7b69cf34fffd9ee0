package dev.lamella.core.lifecycle.leak;

import dev.lamella.core.lifecycle.callback.CallbackExecutor;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
final class JdkRegistries {
    private JdkRegistries() {}

    /**
     * The clean-up of each registry that may hold something of a mod, by the registry's name. A clean-up may call mod
     * code, such as a handler's {@code close}.
     */
    static Map<String, CallbackExecutor.Body> usedBy(ModClassLoader loader, SharedModules shared) {
        Map<String, CallbackExecutor.Body> used = new LinkedHashMap<>();
        if (loader.hasLoaded("java.sql.DriverManager")) {
            used.put("the JDBC drivers", () -> JdbcDrivers.deregister(loader));
        }
        if (shared.isUsed("java.util.logging.Logger")) {
            used.put("java.util.logging", () -> Logging.clear(loader));
        }
        if (shared.isUsed("java.security.Security")) {
            used.put("the security providers", () -> clearSecurity(loader));
        }
        if (shared.isUsed("javax.management.MBeanServer")) {
            used.put("the MBean server", () -> Management.clear(loader));
        }
        if (shared.isUsed("javax.imageio.ImageIO") || shared.isUsed("javax.imageio.spi.IIORegistry")) {
            used.put("the image formats", () -> Images.clear(loader));
        }
        if (shared.isUsed("java.beans.Introspector") || shared.isUsed("java.beans.PropertyDescriptor")) {
            used.put("the bean cache", Introspector::flushCaches);
        }
        if (shared.isUsed("java.net.Authenticator") || shared.isUsed("java.net.CookieHandler")) {
            used.put("the network defaults", () -> clearNetwork(loader));
        }
        return used;
    }

    /** Clears what any mod may have left, which calls none of its code. */
    static void clearCaches(ModClassLoader loader) {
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

    private static void clearSecurity(ModClassLoader loader) {
        for (Provider provider : Security.getProviders()) {
            if (isOf(loader, provider)) {
                Security.removeProvider(provider.getName());
            }
        }
    }

    private static void clearNetwork(ModClassLoader loader) {
        if (isOf(loader, Authenticator.getDefault())) {
            Authenticator.setDefault(null);
        }
        if (isOf(loader, CookieHandler.getDefault())) {
            CookieHandler.setDefault(null);
        }
    }

    // Each of these is a class of its own so that its part of the JDK is loaded only when it is cleared.

    private static final class Logging {
        static void clear(ModClassLoader loader) {
            LogManager manager = LogManager.getLogManager();
            for (String name : Collections.list(manager.getLoggerNames())) {
                java.util.logging.Logger logger = manager.getLogger(name);
                if (logger != null) {
                    clear(loader, logger);
                }
            }
        }

        private static void clear(ModClassLoader loader, java.util.logging.Logger logger) {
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
        static void clear(ModClassLoader loader) throws JMException {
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
        static void clear(ModClassLoader loader) {
            IIORegistry registry = IIORegistry.getDefaultInstance();
            List<Object> providers = new ArrayList<>();
            registry.getCategories()
                    .forEachRemaining(category ->
                            registry.getServiceProviders(category, false).forEachRemaining(providers::add));
            providers.stream().filter(provider -> isOf(loader, provider)).forEach(registry::deregisterServiceProvider);
        }
    }
}
