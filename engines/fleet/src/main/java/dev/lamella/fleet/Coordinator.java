package dev.lamella.fleet;

import dev.lamella.fleet.Store.Versioned;
import java.io.IOException;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.curator.framework.recipes.cache.ChildData;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.CuratorCacheListener;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;
import org.apache.curator.utils.ZKPaths;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Moves a roll-out on, while this member is the elected leader. Only the leader watches the members' reports, so that the requests grow
 * linearly with the members.
 */
final class Coordinator implements LeaderLatchListener, AutoCloseable {
    private final Store store;
    private final Settings settings;
    private final Logger log;
    private final LeaderLatch election;
    private final Loop loop;
    private volatile @Nullable Term term;

    Coordinator(Store store, Settings settings, Logger log) {
        this.store = store;
        this.settings = settings;
        this.log = log;
        election = new LeaderLatch(store.connection.client, store.leaderPath);
        loop = new Loop("fleet coordinator", this::step, failure -> {
            if (failure != null && store.connection.isUp()) {
                log.warn("The roll-out cannot be moved on yet. {}", store.connection.explain(failure));
            }
        });
    }

    /** Stands for election. The fleet's nodes must have been checked. */
    void start() throws Exception {
        election.addListener(this);
        var unused = store.onChange(loop::wake);
        election.start();
        loop.start();
    }

    @Override
    public synchronized void isLeader() {
        notLeader();
        term = new Term();
    }

    @Override
    public synchronized void notLeader() {
        Term ended = term;
        term = null;
        if (ended != null) {
            ended.cache.close();
        }
    }

    private void step() throws Exception {
        Term present = term;
        Versioned seen = store.lastSeen().orElse(null);
        Rollout rollout = seen == null ? null : seen.state().rollout();
        if (present == null || !present.isComplete || seen == null || rollout == null) {
            return;
        }
        Map<String, Report> reports = Map.copyOf(present.reports);
        if (!reports.isEmpty()) {
            boolean isOverdue = present.timeIn(seen).compareTo(settings.stepTimeout()) > 0;
            List<String> lost = new ArrayList<>();
            for (String member : rollout.batch()) {
                if (!reports.containsKey(member) && store.hasBegun(rollout, member)) {
                    lost.add(member);
                }
            }
            FleetState next =
                    new Planner(seen.state(), rollout, reports, lost, settings.batchPercent(), isOverdue).next();
            if (!next.equals(seen.state())) {
                store.advance(seen, next);
            }
        }
    }

    /** What this member knows during one time as the leader. */
    private final class Term implements CuratorCacheListener {
        final Map<String, Report> reports = new ConcurrentHashMap<>();
        final CuratorCache cache = CuratorCache.build(store.connection.client, store.membersPath);
        /** Until all reports have been read, a missing one does not mean that its member is gone. */
        volatile boolean isComplete;

        private int version = -1;
        private long since;

        Term() {
            log.debug("This member leads the fleet.");
            cache.listenable().addListener(this);
            cache.start();
        }

        @Override
        public void event(Type type, ChildData before, ChildData after) {
            String path = (type == Type.NODE_DELETED ? before : after).getPath();
            if (type == Type.NODE_DELETED) {
                reports.remove(ZKPaths.getNodeFromPath(path));
            } else if (!path.equals(store.membersPath)) {
                reports.put(ZKPaths.getNodeFromPath(path), Store.decode(after.getData(), Report.class));
            }
            loop.wake();
        }

        @Override
        public void initialized() {
            isComplete = true;
            loop.wake();
        }

        /** The members' clocks are never compared, so a new leader begins to count again. */
        Duration timeIn(Versioned state) {
            if (version != state.version()) {
                version = state.version();
                since = System.nanoTime();
            }
            return Duration.ofNanos(System.nanoTime() - since);
        }
    }

    @Override
    public void close() throws IOException {
        loop.close();
        if (election.getState() == LeaderLatch.State.STARTED) {
            election.close();
        }
        notLeader();
    }
}
