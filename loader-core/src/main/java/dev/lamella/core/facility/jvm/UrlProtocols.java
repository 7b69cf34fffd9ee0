package dev.lamella.core.facility.jvm;

import java.io.IOException;
import java.lang.invoke.MethodHandles.Lookup;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets each mod set a {@link URLStreamHandlerFactory}. The JVM accepts only one factory in its lifetime, so this class
 * is that factory. The JVM also keeps the first handler of each protocol, so it gets a handler that asks the loaded
 * mods at each use.
 */
@SuppressWarnings("deprecation") // Java 17 has no other way to give a URL a handler.
public final class UrlProtocols implements URLStreamHandlerFactory {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = "java.net.URL setURLStreamHandlerFactory";

    /** Static, as the JVM's factory is. Its lock guards setting the JVM's factory. */
    private static final UrlProtocols INSTANCE = new UrlProtocols();

    private static final List<String> OF_THE_JDK =
            List.of("http://host/", "https://host/", "ftp://host/", "jar:file:/a!/", "mailto:a@host");

    private record Offer(
            ModEffects mod, URLStreamHandlerFactory factory, Map<String, Optional<URLStreamHandler>> handlers) {}

    /** The newest first. */
    private final Deque<Offer> offers = new ConcurrentLinkedDeque<>();
    /** For each of the JDK's protocols a URL with the JDK's handler; empty until the factory is set. */
    private final Map<String, URL> builtIn = new ConcurrentHashMap<>();

    private UrlProtocols() {}

    public static void setURLStreamHandlerFactory(@Nullable URLStreamHandlerFactory factory, Lookup caller)
            throws MalformedURLException {
        ModEffects mod = ModEffects.of(caller);
        if (factory != null) {
            INSTANCE.add(new Offer(mod, factory, new ConcurrentHashMap<>()));
            mod.part(UrlProtocols.class, unused -> INSTANCE);
        }
    }

    private synchronized void add(Offer offer) throws MalformedURLException {
        if (offers.stream().anyMatch(other -> other.mod() == offer.mod())) {
            throw new Error("factory already defined");
        }
        if (builtIn.isEmpty()) {
            List<URL> samples = new ArrayList<>();
            for (String sample : OF_THE_JDK) {
                samples.add(new URL(sample));
            }
            URL.setURLStreamHandlerFactory(this);
            samples.forEach(sample -> builtIn.put(sample.getProtocol(), sample));
        }
        offers.push(offer);
    }

    public void withdraw(ModEffects mod) {
        offers.removeIf(offer -> offer.mod() == mod);
    }

    @Override
    public @Nullable URLStreamHandler createURLStreamHandler(String protocol) {
        return handlerOf(protocol) == null ? null : new Forwarding(protocol);
    }

    /**
     * Returns the calling mod's handler, because that mod may ship the same library as another mod. If it has none,
     * returns the newest handler.
     */
    private @Nullable URLStreamHandler handlerOf(String protocol) {
        ClassLoader calling = Thread.currentThread().getContextClassLoader();
        return Stream.concat(
                        offers.stream().filter(offer -> offer.mod().loader.isOrIsParentOf(calling)), offers.stream())
                .flatMap(offer -> handlerOf(protocol, offer).stream())
                .findFirst()
                .orElse(null);
    }

    private static Optional<URLStreamHandler> handlerOf(String protocol, Offer offer) {
        Optional<URLStreamHandler> known = offer.handlers().get(protocol);
        if (known == null) {
            known = Optional.ofNullable(offer.factory().createURLStreamHandler(protocol));
            offer.handlers().put(protocol, known);
        }
        return known;
    }

    /**
     * Forwards to a mod's handler. Only {@link URL} may call a handler's methods, so this class works on a copy of each
     * URL that has the real handler.
     */
    private final class Forwarding extends URLStreamHandler {
        private final String protocol;

        Forwarding(String protocol) {
            this.protocol = protocol;
        }

        private URL parse(String text) throws MalformedURLException {
            URLStreamHandler handler = handlerOf(protocol);
            URL sample = builtIn.get(protocol);
            if (handler == null && sample == null) {
                throw new MalformedURLException("unknown protocol: " + protocol);
            }
            return new URL(handler == null ? sample : null, text, handler);
        }

        private URL twin(URL url) throws MalformedURLException {
            return parse(toExternalForm(url));
        }

        @Override
        protected void parseURL(URL url, String spec, int start, int limit) {
            try {
                URL parsed = url.getPath() == null ? parse(spec) : new URL(twin(url), spec);
                setURL(
                        url,
                        protocol,
                        parsed.getHost(),
                        parsed.getPort(),
                        parsed.getAuthority(),
                        parsed.getUserInfo(),
                        parsed.getPath(),
                        parsed.getQuery(),
                        parsed.getRef());
            } catch (MalformedURLException e) {
                throw new IllegalArgumentException(e.getMessage(), e);
            }
        }

        @Override
        protected URLConnection openConnection(URL url) throws IOException {
            return twin(url).openConnection();
        }

        @Override
        protected URLConnection openConnection(URL url, Proxy proxy) throws IOException {
            return twin(url).openConnection(proxy);
        }

        @Override
        protected int getDefaultPort() {
            try {
                return parse(protocol + "://host/").getDefaultPort();
            } catch (MalformedURLException e) {
                return -1;
            }
        }
    }
}
