package dev.lamella.fleet;

import dev.lamella.api.ModRefusal;
import dev.lamella.fleet.Store.Versioned;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.curator.framework.recipes.nodes.PersistentNode;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** One server's membership: it joins the fleet, has the home follow the fleet's state, and keeps its report up to date. */
final class Member implements AutoCloseable {
    private static final String JOINING = "It is joining the fleet.";
    private static final Duration HEALTH_PERIOD = Duration.ofSeconds(5);

    final String name;
    final Store store;

    private final String id;
    private final Home home;
    private final Logger log;
    private final AtomicBoolean hasCaughtUp;
    private final Loop loop;
    private final Participant participant;
    private final Coordinator coordinator;

    private volatile @Nullable PersistentNode node;
    private Report report = new Report(Report.Answer.waiting(""), "", Map.of(), JOINING);
    private String health = "";
    private long healthDue = System.nanoTime();
    private volatile String problem = "It has not reached ZooKeeper yet.";

    /** @param hasCaughtUp becomes true once the home has had the fleet's lock file */
    Member(String name, Settings settings, Home home, Logger log, AtomicBoolean hasCaughtUp) {
        this.name = name;
        this.home = home;
        this.log = log;
        this.hasCaughtUp = hasCaughtUp;
        id = Words.newMemberId(name);
        store = new Store(settings);
        loop = new Loop("fleet member", this::step, this::afterStep);
        participant = new Participant(id, store, home, log, loop::wake);
        coordinator = new Coordinator(store, settings, log);
    }

    void start() {
        var unused = store.onChange(loop::wake);
        loop.start();
    }

    /** Once a member has caught up it stays healthy, since it keeps serving whatever becomes of ZooKeeper. */
    void checkHealth() {
        if (!hasCaughtUp.get()) {
            throw new ModRefusal("it has not applied the fleet's lock file yet. " + problem);
        }
    }

    private void step() throws Exception {
        Optional<Versioned> seen = store.lastSeen();
        if (node == null || seen.isEmpty()) {
            join();
        }
        if (seen.isPresent()) {
            participant.follow(seen.get().state());
        }
        if (!store.connection.isUp()) {
            throw new KeeperException.ConnectionLossException();
        }
    }

    private void join() throws Exception {
        store.prepare();
        if (node == null) {
            report = new Report(report.answer(), "", home.versions(), JOINING);
            node = new SessionNode(store, id, report);
            node.start();
            coordinator.start();
            log.info("Joined the fleet as {}.", name);
        }
    }

    private void afterStep(@Nullable Exception failure) {
        if (participant.applied().isPresent()) {
            hasCaughtUp.set(true);
        }
        // A lock file goes when its roll-out ends, and the new state is then on its way.
        String now = failure != null && !(failure instanceof KeeperException.NoNodeException && node != null)
                ? store.connection.explain(failure)
                : participant.problem().orElse("");
        if (!now.equals(problem) && !now.isEmpty()) {
            log.warn("{} This member keeps the mods that it has, and tries again.", now);
        }
        problem = now;
        try {
            publish();
        } catch (Exception e) {
            log.debug("The report will be sent again.", e);
        }
    }

    private void publish() throws Exception {
        if (node == null || !store.connection.isUp() || !node.waitForInitialCreate(1, TimeUnit.SECONDS)) {
            return;
        }
        Map<String, String> versions = home.versions();
        if (!versions.equals(report.versions()) || System.nanoTime() - healthDue >= 0) {
            health = home.problem();
            healthDue = System.nanoTime() + HEALTH_PERIOD.toNanos();
        }
        String unwell = problem.isEmpty() && !hasCaughtUp.get() ? JOINING : problem;
        var next = new Report(
                participant.answer(),
                participant.applied().orElse(""),
                versions,
                Words.cut((unwell + " " + health).strip()));
        if (!next.equals(report)) {
            node.setData(Store.encode(next));
            report = next;
        }
    }

    /** The recipe makes the node again in each new session. */
    private static final class SessionNode extends PersistentNode {
        SessionNode(Store store, String id, Report report) {
            super(
                    store.connection.client,
                    CreateMode.EPHEMERAL,
                    false,
                    store.membersPath + "/" + id,
                    Store.encode(report));
        }

        /** The end of the session deletes it, and a request would hold up the shutdown while ZooKeeper cannot be reached. */
        @Override
        protected void deleteNode() {}
    }

    @Override
    public void close() throws IOException {
        loop.close();
        try (store;
                coordinator) {
            if (node != null) {
                node.close();
            }
        }
    }
}
