package dev.lamella.core.facility.jvm;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.invoke.MethodHandles.Lookup;
import java.nio.channels.Channel;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes the listening sockets and the watch services that a mod's code opens, so that its unload can close those that are left. */
public final class OpenPorts {
    /** The JDK's methods and constructors whose results are passed to {@code made}. */
    static final String OBSERVED = """
            java.net.ServerSocket <init>
            javax.net.ServerSocketFactory+ createServerSocket
            java.nio.channels.ServerSocketChannel open
            java.nio.channels.AsynchronousServerSocketChannel open
            java.nio.channels.spi.SelectorProvider+ openServerSocketChannel
            java.nio.channels.Selector open
            java.nio.channels.spi.SelectorProvider+ openSelector
            java.net.DatagramSocket <init>
            java.nio.channels.DatagramChannel open
            com.sun.net.httpserver.HttpServer create
            com.sun.net.httpserver.HttpsServer create
            java.nio.file.FileSystem+ newWatchService
            """;

    private final WeakBag<Object> opened = new WeakBag<>();
    /** The JDK never closes a channel that is dropped, so these must stay reachable. */
    private final List<Channel> channels = new ArrayList<>();

    private OpenPorts() {}

    public static void made(@Nullable Object object, Lookup caller) {
        ModEffects mod = ModEffects.of(caller);
        if (object != null && !OpenResource.takes(mod, object)) {
            mod.part(OpenPorts.class, unused -> new OpenPorts()).add(object);
        }
    }

    private synchronized void add(Object object) {
        opened.add(object);
        if (object instanceof Channel channel) {
            channels.removeIf(other -> !other.isOpen());
            channels.add(channel);
        }
    }

    /** Returns a closer for each recorded object. Closing an object that is already closed does nothing. */
    public synchronized List<AutoCloseable> takeAll() {
        List<AutoCloseable> closers = new ArrayList<>();
        List<AutoCloseable> last = new ArrayList<>();
        for (Object object : opened.takeAll(Object.class)) {
            if (object instanceof Selector selector) {
                last.add(() -> closeIfItHoldsAPort(selector));
            } else {
                closers.add(closerOf(object));
            }
        }
        closers.addAll(last);
        channels.clear();
        return closers;
    }

    static boolean canClose(Object object) {
        return object instanceof AutoCloseable || object instanceof HttpServer;
    }

    static AutoCloseable closerOf(Object object) {
        return object instanceof AutoCloseable closeable ? closeable : () -> stop((HttpServer) object);
    }

    /** A channel that has been closed keeps its port until each of its selectors has selected again, or has been closed. */
    private static void closeIfItHoldsAPort(Selector selector) throws IOException {
        try {
            if (selector.keys().stream()
                    .map(SelectionKey::channel)
                    .anyMatch(channel -> !channel.isOpen()
                            && (channel instanceof ServerSocketChannel || channel instanceof DatagramChannel))) {
                selector.close();
            }
        } catch (ClosedSelectorException e) {
            // The mod has closed it.
        }
    }

    /**
     * Stops a server. Only the server's own thread releases the port, so a server that has never been started is
     * started first.
     */
    private static void stop(HttpServer server) {
        try {
            server.start();
        } catch (IllegalStateException e) {
            // It has been started, as nearly all have.
        }
        server.stop(0);
    }
}
