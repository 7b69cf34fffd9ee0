package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.security.KeyManagementException;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Objects;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/** Sets the JVM's defaults for TLS for a mod, each as a {@link GlobalValue}. */
public final class TlsDefaults {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            javax.net.ssl.SSLContext+ setDefault
            javax.net.ssl.HttpsURLConnection+ setDefaultSSLSocketFactory setDefaultHostnameVerifier
            """;

    private TlsDefaults() {}

    /**
     * {@link HttpsURLConnection} takes its factory from the default context at its first use, and keeps it. So a
     * context that trusts anybody would outlive its mod there, unless that factory is set now and attributed to the
     * mod.
     */
    public static void setDefault(SSLContext value, Lookup caller) {
        GlobalValue<SSLContext> context =
                new GlobalValue<>(SSLContext.class, TlsDefaults::context, SSLContext::setDefault);
        SSLContext before = context();
        SSLSocketFactory marked = before.getSocketFactory();
        Objects.requireNonNull(value);
        SSLContext.setDefault(new SSLContext(new MarkedContext(before, marked), null, "TLS") {});
        boolean wasUnset = HttpsURLConnection.getDefaultSSLSocketFactory() == marked;
        SSLContext.setDefault(before);
        context.set(value, caller);
        if (wasUnset) {
            setDefaultSSLSocketFactory(value.getSocketFactory(), caller);
        }
    }

    private static SSLContext context() {
        try {
            return SSLContext.getDefault();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("The JVM has no default for TLS to go back to", e);
        }
    }

    public static void setDefaultSSLSocketFactory(SSLSocketFactory value, Lookup caller) {
        new GlobalValue<SSLSocketFactory>(
                        SSLSocketFactory.class,
                        HttpsURLConnection::getDefaultSSLSocketFactory,
                        HttpsURLConnection::setDefaultSSLSocketFactory)
                .set(value, caller);
    }

    public static void setDefaultHostnameVerifier(HostnameVerifier value, Lookup caller) {
        new GlobalValue<HostnameVerifier>(
                        HostnameVerifier.class,
                        HttpsURLConnection::getDefaultHostnameVerifier,
                        HttpsURLConnection::setDefaultHostnameVerifier)
                .set(value, caller);
    }

    /**
     * A context that delegates to another, but has one fixed factory that can be recognised later. It is the default
     * context only briefly.
     */
    private static final class MarkedContext extends SSLContextSpi {
        private final SSLContext real;
        private final SSLSocketFactory factory;

        MarkedContext(SSLContext real, SSLSocketFactory factory) {
            this.real = real;
            this.factory = factory;
        }

        @Override
        protected void engineInit(KeyManager[] keys, TrustManager[] trusted, SecureRandom random)
                throws KeyManagementException {
            real.init(keys, trusted, random);
        }

        @Override
        protected SSLSocketFactory engineGetSocketFactory() {
            return factory;
        }

        @Override
        protected SSLServerSocketFactory engineGetServerSocketFactory() {
            return real.getServerSocketFactory();
        }

        @Override
        protected SSLEngine engineCreateSSLEngine() {
            return real.createSSLEngine();
        }

        @Override
        protected SSLEngine engineCreateSSLEngine(String host, int port) {
            return real.createSSLEngine(host, port);
        }

        @Override
        protected SSLSessionContext engineGetServerSessionContext() {
            return real.getServerSessionContext();
        }

        @Override
        protected SSLSessionContext engineGetClientSessionContext() {
            return real.getClientSessionContext();
        }
    }
}
