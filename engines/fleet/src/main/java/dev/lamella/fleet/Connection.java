package dev.lamella.fleet;

import dev.lamella.api.ModRefusal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.ClientCnxnSocketNetty;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.common.ClientX509Util;
import org.apache.zookeeper.common.X509Exception;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;

/** The connection to ZooKeeper, with its TLS and its secret. It connects in the background, and again whenever it is lost. */
final class Connection implements ACLProvider {
    private static final int CONNECT_MILLIS = 5000;

    final CuratorFramework client;

    private final Settings settings;
    private final List<ACL> onlyWithSecret;
    private volatile boolean hasBeenUp;

    Connection(Settings settings) {
        this.settings = settings;
        String login = "lamella:" + settings.secret();
        // ZooKeeper asks such a list whether it contains null, which List.of refuses to answer.
        onlyWithSecret = Collections.singletonList(new ACL(ZooDefs.Perms.ALL, new Id("digest", digest(login))));
        int session = (int) settings.sessionTimeout().toMillis();
        client = CuratorFrameworkFactory.builder()
                .connectString(settings.zookeeper())
                // The servers' own list of addresses could lead from loopback to another host, without TLS.
                .ensembleTracker(false)
                .zkClientConfig(clientConfig(settings))
                .authorization("digest", login.getBytes(StandardCharsets.UTF_8))
                .aclProvider(this)
                .sessionTimeoutMs(session)
                .connectionTimeoutMs(Math.min(session, CONNECT_MILLIS))
                .retryPolicy(new RetryNTimes(1, 200))
                .build();
        client.start();
    }

    private static String digest(String login) {
        try {
            return DigestAuthenticationProvider.generateDigest(login);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ZKClientConfig clientConfig(Settings settings) {
        var config = new ZKClientConfig();
        config.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
        if (settings.usesTls()) {
            config.setProperty(ZKClientConfig.SECURE_CLIENT, "true");
            config.setProperty(ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, ClientCnxnSocketNetty.class.getName());
            Settings.Tls tls = settings.tls();
            addStore(config, "trustStore", tls.trustStore(), tls.trustStorePassword());
            addStore(config, "keyStore", tls.keyStore(), tls.keyStorePassword());
            requireUsableStores(config);
        }
        return config;
    }

    /** The client would read them only as it connects, and then report that the servers cannot be reached. */
    private static void requireUsableStores(ZKClientConfig config) {
        try (var stores = new ClientX509Util()) {
            stores.createNettySslContextForClient(config);
        } catch (X509Exception | IOException e) {
            throw new ModRefusal("a store of its tls settings cannot be used (" + e.getMessage()
                    + "). Check the file and its password, and that its name ends in .pem, .p12 or .jks.");
        }
    }

    private static void addStore(ZKClientConfig config, String kind, String file, String password) {
        if (!file.isEmpty()) {
            config.setProperty("zookeeper.ssl." + kind + ".location", file);
            config.setProperty("zookeeper.ssl." + kind + ".password", password);
        }
    }

    @Override
    public List<ACL> getDefaultAcl() {
        return onlyWithSecret;
    }

    @Override
    public List<ACL> getAclForPath(String path) {
        return onlyWithSecret;
    }

    boolean isUp() {
        return client.getZookeeperClient().isConnected();
    }

    /** Waits a few seconds for the connection. */
    void await() throws InterruptedException, KeeperException {
        if (!client.blockUntilConnected(CONNECT_MILLIS, TimeUnit.MILLISECONDS)) {
            throw new KeeperException.ConnectionLossException();
        }
        hasBeenUp = true;
    }

    /** Anybody who can reach ZooKeeper could have made the node first, and left it open. */
    void requireProtected(String path) throws Exception {
        if (!client.getACL().forPath(path).equals(onlyWithSecret)) {
            throw new ModRefusal("The node " + path
                    + " in ZooKeeper is not protected by the fleet's secret alone, so it is not trusted."
                    + " Delete it, or give the fleet another name.");
        }
    }

    /** What has gone wrong, for an operator. */
    String explain(Exception failure) {
        if (failure instanceof KeeperException.NoAuthException) {
            return "ZooKeeper has refused the secret for the fleet " + settings.name()
                    + ". Give this member the secret of the others.";
        } else if (failure instanceof KeeperException.ConnectionLossException
                || failure instanceof KeeperException.SessionExpiredException) {
            return "ZooKeeper cannot be reached at " + settings.zookeeper() + "."
                    + (settings.usesTls() && !hasBeenUp
                            ? " This connection uses TLS, so it needs each server's secureClientPort, and a trust store that accepts its certificate."
                            : "");
        }
        return failure instanceof ModRefusal ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
