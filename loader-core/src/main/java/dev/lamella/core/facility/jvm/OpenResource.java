package dev.lamella.core.facility.jvm;

import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.nio.channels.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Something that a mod has opened and that outlives its version, with the sockets and pools that were made along with it. */
public final class OpenResource {
    /** Set only while it is being opened, since an ended thread still refers to a class loader. */
    private volatile @Nullable Thread opener = Thread.currentThread();

    private final List<Object> parts = new ArrayList<>();
    private @Nullable Object value;

    private OpenResource() {}

    /**
     * Runs a mod's code that opens a resource. The context class loader is not the mod's meanwhile, since a server's thread would inherit it.
     *
     * @throws IllegalArgumentException if the result cannot outlive the mod, or cannot be closed
     */
    public static OpenResource open(ModEffects mod, String key, Callable<?> open) {
        var resource = new OpenResource();
        OpenResource outer = mod.opening;
        Thread thread = Thread.currentThread();
        ClassLoader context = thread.getContextClassLoader();
        String name = "The resource " + Text.quote(key);
        boolean opened = false;
        try {
            mod.opening = resource;
            thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
            Object value = Objects.requireNonNull(open.call(), name + " is null.");
            resource.value = value;
            if (mod.owns(value) || !OpenPorts.canClose(value)) {
                throw new IllegalArgumentException(
                        name + " is a " + value.getClass().getName() + ", which "
                                + (mod.owns(value)
                                        ? "belongs to the mod and so cannot outlive this version. Keep a class of the JDK or the host open."
                                        : "is no Java object that is AutoCloseable or an HttpServer."));
            }
            resource.parts.removeIf(part -> part == value);
            resource.parts.add(value);
            opened = true;
            return resource;
        } catch (IOException e) {
            throw new UncheckedIOException(name + " cannot be opened: " + ErrorText.reason(e), e);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(name + " cannot be opened: " + ErrorText.describe(e), e);
        } finally {
            mod.opening = outer;
            resource.opener = null;
            thread.setContextClassLoader(context);
            if (!opened) {
                if (resource.value instanceof AutoCloseable refused) {
                    resource.parts.add(refused);
                }
                resource.closeQuietly();
            }
        }
    }

    /** Makes a socket or a pool part of the resource that this thread is opening, if there is one, instead of the mod's own. */
    static boolean takes(ModEffects mod, Object made) {
        OpenResource resource = mod.opening;
        return resource != null
                && resource.opener == Thread.currentThread()
                && !mod.owns(made)
                && resource.parts.add(made);
    }

    public Object value() {
        return Objects.requireNonNull(value);
    }

    /** Whether somebody has closed it, as far as its class can report that. */
    public boolean isClosed() {
        return (value instanceof Channel channel && !channel.isOpen())
                || (value instanceof ServerSocket server && server.isClosed())
                || (value instanceof DatagramSocket socket && socket.isClosed());
    }

    /** Notes that a version of the mod uses it. An interrupt of a thread that waits on a channel would close the channel for all versions. */
    public void shareWith(ModEffects mod) {
        mod.sharesChannel |= parts.stream().anyMatch(Channel.class::isInstance);
    }

    /** Closes all its parts, the newest first, and throws the first failure. */
    public void close() throws Exception {
        Exception failure = null;
        for (int i = parts.size() - 1; i >= 0; i--) {
            try {
                if (parts.get(i) instanceof ExecutorService pool) {
                    pool.shutdown();
                } else {
                    OpenPorts.closerOf(parts.get(i)).close();
                }
            } catch (Exception e) {
                failure = failure != null ? failure : e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    public void closeQuietly() {
        try {
            close();
        } catch (Exception e) {
            Log.CORE.debug("A resource cannot be closed: {}", ErrorText.describe(e));
        }
    }
}
