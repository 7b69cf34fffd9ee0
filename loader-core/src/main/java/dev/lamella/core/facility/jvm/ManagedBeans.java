package dev.lamella.core.facility.jvm;

import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ListenerNotFoundException;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerFactory;
import javax.management.MBeanServerNotification;
import javax.management.NotificationBroadcaster;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Notes the MBeans, listeners and servers that a mod's code registers, and removes them. */
public final class ManagedBeans {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            javax.management.MBeanServerConnection+ addNotificationListener
            javax.management.MBeanServer+ registerMBean
            javax.management.NotificationBroadcaster+ addNotificationListener
            """;

    /** The JDK's methods and constructors whose results are passed to {@code made}. */
    static final String OBSERVED = "javax.management.MBeanServerFactory createMBeanServer";

    private record Bean(MBeanServerConnection server, ObjectName name) {}

    /** A listener's source: a {@link NotificationBroadcaster}, or a {@link Bean}. */
    private final Map<NotificationListener, Set<Object>> listeners = Collections.synchronizedMap(new WeakHashMap<>());

    private final Set<Bean> beans = ConcurrentHashMap.newKeySet();
    /**
     * For each server, the listener that is notified when a bean is unregistered. After that, somebody else's bean may
     * have the same name.
     */
    private final Map<MBeanServer, NotificationListener> watched = new ConcurrentHashMap<>();

    private final WeakBag<Object> servers = new WeakBag<>();

    private ManagedBeans() {}

    private static ManagedBeans of(ModEffects mod) {
        return mod.part(ManagedBeans.class, unused -> new ManagedBeans());
    }

    public static void made(Object server, Lookup caller) {
        of(ModEffects.of(caller)).servers.add(server);
    }

    public static ObjectInstance registerMBean(MBeanServer server, Object bean, ObjectName name, Lookup caller)
            throws JMException {
        if (name != null && server.isRegistered(name)) {
            // The name may belong to the old version's bean, which is removed when that version stops.
            ModEffects.of(caller).takeOver();
        }
        ObjectInstance registered = server.registerMBean(bean, name);
        if (registered != null) {
            of(ModEffects.of(caller)).note(server, registered.getObjectName());
        }
        return registered;
    }

    private void note(MBeanServer server, ObjectName name) throws JMException {
        beans.add(new Bean(server, name));
        NotificationListener listener = (event, unused) -> {
            if (event instanceof MBeanServerNotification change
                    && change.getType().equals(MBeanServerNotification.UNREGISTRATION_NOTIFICATION)) {
                beans.remove(new Bean(server, change.getMBeanName()));
            }
        };
        if (watched.putIfAbsent(server, listener) == null) {
            server.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, listener, null, null);
        }
    }

    public static void addNotificationListener(
            MBeanServerConnection server,
            ObjectName name,
            NotificationListener listener,
            NotificationFilter filter,
            Object handback,
            Lookup caller)
            throws JMException, IOException {
        server.addNotificationListener(name, listener, filter, handback);
        // The mod itself must close a connection to another process.
        if (server instanceof MBeanServer) {
            noteListener(listener, new Bean(server, name), caller);
        }
    }

    public static void addNotificationListener(
            NotificationBroadcaster source,
            NotificationListener listener,
            NotificationFilter filter,
            Object handback,
            Lookup caller) {
        source.addNotificationListener(listener, filter, handback);
        if (!ModEffects.of(caller).owns(source)) {
            noteListener(listener, source, caller);
        }
    }

    private static void noteListener(NotificationListener listener, Object source, Lookup caller) {
        of(ModEffects.of(caller))
                .listeners
                .computeIfAbsent(listener, unused -> ConcurrentHashMap.newKeySet())
                .add(source);
    }

    /** Removes all that has been noted, and any bean of the mod's classes that came into the JVM's server otherwise. */
    public static void removeAll(ModEffects mod) {
        ManagedBeans own = of(mod);
        Map<NotificationListener, Set<Object>> listeners;
        synchronized (own.listeners) {
            listeners = new HashMap<>(own.listeners);
            own.listeners.clear();
        }
        listeners.forEach((listener, sources) -> sources.forEach(source -> removeListener(listener, source)));
        for (Bean bean : List.copyOf(own.beans)) {
            own.beans.remove(bean);
            unregister(bean, loader -> true, mod);
        }
        own.watched.forEach(
                (server, listener) -> removeListener(listener, new Bean(server, MBeanServerDelegate.DELEGATE_NAME)));
        own.watched.clear();
        for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
            server.queryNames(null, null)
                    .forEach(name -> unregister(new Bean(server, name), mod.loader::isOrIsParentOf, mod));
            if (own.servers.all(MBeanServer.class).contains(server)) {
                MBeanServerFactory.releaseMBeanServer(server);
            }
        }
    }

    private static void removeListener(NotificationListener listener, Object source) {
        try {
            if (source instanceof Bean bean) {
                bean.server().removeNotificationListener(bean.name(), listener);
            } else {
                ((NotificationBroadcaster) source).removeNotificationListener(listener);
            }
        } catch (InstanceNotFoundException | ListenerNotFoundException | IOException e) {
            // The mod has removed it itself, or its source has gone.
        }
    }

    private static void unregister(Bean bean, Predicate<@Nullable ClassLoader> isTheMods, ModEffects mod) {
        try {
            if (isTheMods.test(((MBeanServer) bean.server()).getClassLoaderFor(bean.name()))) {
                bean.server().unregisterMBean(bean.name());
            }
        } catch (InstanceNotFoundException e) {
            // Its owner has just unregistered it.
        } catch (JMException | IOException | RuntimeException e) {
            mod.scope.report(
                    "Unregistering the MBean " + Text.printable(bean.name().toString()), e);
        }
    }
}
