package dev.lamella.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.lamella.api.LockedMod;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.CuratorCacheListener;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;

/**
 * The fleet's nodes in ZooKeeper. Under {@code /lamella-NAME} they are {@code state}, the lock files in {@code locks}, the reports in
 * {@code members}, the notes in {@code begun}, and the election in {@code leader}.
 *
 * <p>The state changes only if it still has the version that the writer has read. So two members that both believe that they lead, or two
 * roll-outs that begin at once, cannot both succeed.
 */
final class Store implements AutoCloseable {
    /** By default ZooKeeper drops the connection of a client that sends 1 MiB at once. The rest of that is for the state. */
    private static final int LARGEST_LOCK = 1_000_000;

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    /** The state, with the version of its node. */
    record Versioned(FleetState state, int version) {}

    final Connection connection;
    final String membersPath;
    final String leaderPath;

    private final CuratorFramework client;
    private final String root;
    private final String statePath;
    private final CuratorCache watched;
    private boolean isWatching;

    Store(Settings settings) {
        connection = new Connection(settings);
        client = connection.client;
        root = "/lamella-" + settings.name();
        statePath = root + "/state";
        membersPath = root + "/members";
        leaderPath = root + "/leader";
        watched = CuratorCache.build(client, statePath, CuratorCache.Options.SINGLE_NODE_CACHE);
    }

    /** Makes the nodes of a new fleet, or checks that those of an existing one are protected by the secret. Then it watches the state. */
    synchronized void prepare() throws Exception {
        connection.await();
        createIfAbsent(root, new byte[0]);
        connection.requireProtected(root);
        createIfAbsent(root + "/locks", new byte[0]);
        createIfAbsent(statePath, encode(FleetState.NEW));
        if (!isWatching) {
            watched.start();
            isWatching = true;
        }
    }

    private void createIfAbsent(String path, byte[] data) throws Exception {
        try {
            if (client.checkExists().forPath(path) == null) {
                client.create().forPath(path, data);
            }
        } catch (KeeperException.NodeExistsException expected) {
            // Another member was faster.
        }
    }

    /** The state as it was last seen. This asks no server, and works while none can be reached. */
    Optional<Versioned> lastSeen() {
        return watched.get(statePath).map(node -> versioned(node.getData(), node.getStat()));
    }

    /** A watch may skip a change. So a listener reads the whole state again, and never counts on having seen each step. */
    Registration onChange(Runnable action) {
        CuratorCacheListener listener = (type, before, after) -> action.run();
        watched.listenable().addListener(listener);
        return () -> watched.listenable().removeListener(listener);
    }

    Versioned read() throws Exception {
        var stat = new Stat();
        return versioned(client.getData().storingStatIn(stat).forPath(statePath), stat);
    }

    private static Versioned versioned(byte[] data, Stat stat) {
        FleetState state = decode(data, FleetState.class);
        if (state.format() != FleetState.FORMAT) {
            throw new ModRefusal(
                    "The fleet's state has the format " + state.format() + ". Update the mod fleet on this member.");
        }
        return new Versioned(state, stat.getVersion());
    }

    /** Stores a roll-out with its lock file, unless the state has changed. */
    void begin(Versioned before, Rollout rollout, List<LockedMod> lock) throws Exception {
        byte[] data = encode(lock);
        if (data.length > LARGEST_LOCK) {
            throw new ModRefusal(String.format(
                    Locale.ROOT,
                    "The lock file takes %,d bytes in ZooKeeper, and a node holds at most %,d. Nothing has changed.",
                    data.length,
                    LARGEST_LOCK));
        }
        commit(
                before,
                before.state().with(rollout),
                List.of(client.transactionOp().create().forPath(lockPath(rollout.id()), data)));
    }

    /** Replaces the state, unless it has changed. The end of a roll-out deletes the lock file that is no longer needed. */
    void advance(Versioned before, FleetState next) throws Exception {
        Rollout ending = next.rollout() == null ? before.state().rollout() : null;
        String unused = ending == null
                ? ""
                : next.good().equals(ending.id()) ? before.state().good() : ending.id();
        commit(
                before,
                next,
                unused.isEmpty()
                        ? List.of()
                        : List.of(client.transactionOp().delete().forPath(lockPath(unused))));
        if (ending != null && hasEnded(ending)) {
            client.delete().quietly().deletingChildrenIfNeeded().forPath(begunPath(ending));
        }
    }

    private boolean hasEnded(Rollout rollout) throws Exception {
        Rollout present = read().state().rollout();
        return present == null || !present.id().equals(rollout.id());
    }

    /** This note outlasts the member. It tells one that the update may have killed from one that had died before its turn. */
    void noteBegun(Rollout rollout, String member) throws Exception {
        client.create()
                .orSetData()
                .creatingParentContainersIfNeeded()
                .forPath(begunPath(rollout) + "/" + member, new byte[0]);
    }

    boolean hasBegun(Rollout rollout, String member) throws Exception {
        return client.checkExists().forPath(begunPath(rollout) + "/" + member) != null;
    }

    private String begunPath(Rollout rollout) {
        return root + "/begun/" + rollout.id();
    }

    private void commit(Versioned before, FleetState next, List<CuratorOp> more) throws Exception {
        List<CuratorOp> operations = new ArrayList<>();
        operations.add(
                client.transactionOp().setData().withVersion(before.version()).forPath(statePath, encode(next)));
        operations.addAll(more);
        try {
            client.transaction().forOperations(operations);
        } catch (KeeperException.BadVersionException expected) {
            // It may be this very write, which Curator has repeated after a lost answer. Only the new state tells.
        }
    }

    /** A node does not inherit its parent's protection, and this one decides which code runs. So its own is checked. */
    List<LockedMod> lock(String id) throws Exception {
        connection.requireProtected(lockPath(id));
        return List.of(decode(client.getData().forPath(lockPath(id)), LockedMod[].class));
    }

    private String lockPath(String id) {
        return root + "/locks/" + id;
    }

    SortedMap<String, Report> members() throws Exception {
        SortedMap<String, Report> reports = new TreeMap<>();
        for (String member : client.getChildren().forPath(membersPath)) {
            try {
                reports.put(member, decode(client.getData().forPath(membersPath + "/" + member), Report.class));
            } catch (KeeperException.NoNodeException expected) {
                // It has just left.
            }
        }
        return reports;
    }

    static byte[] encode(Object value) {
        return GSON.toJson(value).getBytes(UTF_8);
    }

    static <T> T decode(byte[] data, Class<T> type) {
        return GSON.fromJson(new String(data, UTF_8), type);
    }

    /** The end of the session removes this member's nodes and watches at once. */
    @Override
    public void close() {
        watched.close();
        client.close();
    }
}
