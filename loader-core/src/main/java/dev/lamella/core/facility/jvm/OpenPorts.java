package dev.lamella.core.facility.jvm;

import com.sun.net.httpserver.HttpServer;
import java.lang.invoke.MethodHandles.Lookup;
import java.nio.channels.Channel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes the listening sockets and the watch services that a mod's code opens, so that its unload can close those that are left. */
public final class OpenPorts {
    private final WeakBag<Object> opened = new WeakBag<>();
    /** The JDK never closes a channel that is dropped, so these must stay reachable. */
    private final List<Channel> channels = new ArrayList<>();

    private OpenPorts() {}

    public static void made(@Nullable Object object, Lookup caller) {
        if (object != null) {
            ModEffects.of(caller).part(OpenPorts.class, mod -> new OpenPorts()).add(object);
        }
    }

    private synchronized void add(Object object) {
        opened.add(object);
        if (object instanceof Channel channel) {
            channels.removeIf(other -> !other.isOpen());
            channels.add(channel);
        }
    }

    /** What closes each of them. Closing one that is closed does nothing. */
    public synchronized List<AutoCloseable> takeAll() {
        List<AutoCloseable> closers = new ArrayList<>();
        for (Object object : opened.takeAll(Object.class)) {
            closers.add(object instanceof AutoCloseable closeable ? closeable : () -> ((HttpServer) object).stop(0));
        }
        channels.clear();
        return closers;
    }
}
