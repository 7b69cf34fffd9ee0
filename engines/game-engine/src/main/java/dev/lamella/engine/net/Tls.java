package dev.lamella.engine.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.HexFormat;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's TLS, with a certificate that lasts for one run and that nobody has signed. It proves nothing on its own. The
 * {@link Handshake} covers its hash, so an end that has seen another certificate fails there.
 */
final class Tls {
    /** The first byte of every TLS connection. */
    static final int FIRST_BYTE = 0x16;

    private static final String PROTOCOL = "TLSv1.3";
    private static final int SEQUENCE = 0x30;
    private static final byte[] ECDSA_WITH_SHA256 = HexFormat.of().parseHex("300a06082a8648ce3d040302");

    private @Nullable SSLContext serverContext;

    /** @param fingerprint the hash of the listening end's certificate */
    record Secured(Link.Streams streams, String fingerprint) {}

    /** Plays the listening end on a socket whose first byte has been read. */
    Secured accept(Socket socket) throws IOException {
        var tls = (SSLSocket) serverContext()
                .getSocketFactory()
                .createSocket(socket, new ByteArrayInputStream(new byte[] {FIRST_BYTE}), true);
        tls.setEnabledProtocols(new String[] {PROTOCOL});
        tls.startHandshake();
        return secured(tls, tls.getSession().getLocalCertificates()[0]);
    }

    static Secured connect(Socket socket) throws IOException {
        var tls = (SSLSocket) clientContext().getSocketFactory().createSocket(socket, null, socket.getPort(), true);
        tls.setEnabledProtocols(new String[] {PROTOCOL});
        tls.startHandshake();
        return secured(tls, tls.getSession().getPeerCertificates()[0]);
    }

    static SSLContext clientContext() throws IOException {
        try {
            SSLContext context = SSLContext.getInstance(PROTOCOL);
            context.init(new KeyManager[0], new TrustManager[] {new CheckedByTheHandshake()}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static Secured secured(SSLSocket tls, Certificate certificate) throws IOException {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
            return new Secured(
                    new Link.Streams(tls.getInputStream(), tls.getOutputStream()),
                    HexFormat.of().formatHex(hash));
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    synchronized SSLContext serverContext() throws IOException {
        if (serverContext == null) {
            try {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
                generator.initialize(new ECGenParameterSpec("secp256r1"));
                KeyPair keys = generator.generateKeyPair();
                // The store never leaves memory, and this kind spends no time on guarding the key.
                KeyStore store = KeyStore.getInstance("JKS");
                store.load(null, null);
                store.setKeyEntry("game", keys.getPrivate(), new char[0], new Certificate[] {selfSigned(keys)});
                KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
                managers.init(store, new char[0]);
                SSLContext context = SSLContext.getInstance(PROTOCOL);
                context.init(managers.getKeyManagers(), new TrustManager[0], null);
                serverContext = context;
            } catch (GeneralSecurityException e) {
                throw new IOException(e);
            }
        }
        return serverContext;
    }

    /** The least that RFC 5280 asks of a certificate, in the version 3 that TLS 1.3 requires. The JDK has no public way to make one. */
    private static Certificate selfSigned(KeyPair keys) throws GeneralSecurityException {
        byte[] name = new X500Principal("CN=game-engine").getEncoded();
        byte[] version3 = der(0xA0, der(0x02, new byte[] {2}));
        byte[] serial = der(0x02, new byte[] {1});
        byte[] always =
                der(SEQUENCE, der(0x17, "700101000000Z".getBytes(UTF_8)), der(0x18, "99991231235959Z".getBytes(UTF_8)));
        byte[] body = der(
                SEQUENCE,
                version3,
                serial,
                ECDSA_WITH_SHA256,
                name,
                always,
                name,
                keys.getPublic().getEncoded());
        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] whole = der(SEQUENCE, body, ECDSA_WITH_SHA256, der(0x03, new byte[] {0}, signer.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(whole));
    }

    /** A tag, a length of at most two bytes, and the parts. */
    private static byte[] der(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7F) {
            out.write(0x81);
        }
        out.write(length);
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static final class CheckedByTheHandshake implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            throw new CertificateException("No certificate is asked of the connecting end");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
