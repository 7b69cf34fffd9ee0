package dev.lamella.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.curator.test.TestingServer;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.client.FourLetterWordMain;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.helpers.NOPLogger;

/** Many members in one JVM, against a real ZooKeeper. Their homes only remember a lock file. {@code -Dmembers=200} runs the long form. */
class SimulatedFleetTest {
    private static final int MEMBERS = Integer.getInteger("members", 40);

    private final List<Member> members = new ArrayList<>();
    private final List<SimulatedHome> homes = new ArrayList<>();
    private Duration stepTimeout = Duration.ofMinutes(15);
    private TestingServer server;

    private static final class SimulatedHome implements Home {
        final List<String> tried = new CopyOnWriteArrayList<>();
        volatile String version = "1";
        volatile String refused = "bad";
        volatile String endless = "";
        private volatile List<LockedMod> original;
        private volatile CompletableFuture<Reply> probation = new CompletableFuture<>();

        @Override
        public CompletableFuture<Reply> apply(List<LockedMod> lock, Option... options) {
            String wanted = lock.get(0).version();
            if (!List.of(options).contains(Option.DRY_RUN) && !wanted.equals(version)) {
                tried.add(wanted);
                if (wanted.equals(refused)) {
                    return CompletableFuture.completedFuture(
                            Reply.failed(List.of(new Problem("shop", Problem.Code.UNHEALTHY, "It is broken."))));
                }
                version = wanted;
                probation.complete(
                        Reply.failed(List.of(new Problem("shop", Problem.Code.UNHEALTHY, "It has no verdict."))));
                if (wanted.equals(endless)) {
                    probation = new CompletableFuture<>();
                    return probation;
                }
            }
            return CompletableFuture.completedFuture(Reply.of(""));
        }

        @Override
        public void noteOriginal() {
            original = original != null ? original : lock(version);
        }

        @Override
        public Optional<List<LockedMod>> original() {
            return Optional.ofNullable(original);
        }

        @Override
        public void forgetOriginal() {
            original = null;
        }

        @Override
        public Map<String, String> versions() {
            return Map.of("shop", version);
        }

        @Override
        public String problem() {
            return "";
        }
    }

    private static List<LockedMod> lock(String version) {
        return List.of(new LockedMod("shop", version, "", "0".repeat(64)));
    }

    @BeforeEach
    void startServer() throws Exception {
        server = new TestingServer(Servers.spec(), true);
    }

    @AfterEach
    void stop() throws IOException {
        for (Member member : members) {
            member.close();
        }
        server.close();
    }

    private Member newMember() {
        var settings = new Settings(
                server.getConnectString(),
                WithMembers.SECRET,
                "test",
                "",
                List.of(),
                25,
                Duration.ofMinutes(1),
                stepTimeout,
                Settings.DEFAULTS.tls());
        var home = new SimulatedHome();
        var member = new Member(
                "m%04d".formatted(members.size()), settings, home, NOPLogger.NOP_LOGGER, new AtomicBoolean());
        homes.add(home);
        members.add(member);
        member.start();
        return member;
    }

    private void growTo(int size) {
        while (members.size() < size) {
            newMember();
        }
        WithMembers.await()
                .ignoreExceptions()
                .until(() -> members.get(0).store.members().values().stream()
                                .filter(report -> report.problem().isEmpty())
                                .count()
                        == size);
    }

    private String rollOut(String version) throws Exception {
        return new RolloutCommands(members.get(0).store, "m0000", Duration.ofMinutes(1), () -> false)
                .apply(lock(version), false, false, line -> {});
    }

    private long requests() throws Exception {
        String statistics = FourLetterWordMain.send4LetterWord("127.0.0.1", server.getPort(), "srvr");
        return Long.parseLong(statistics.replaceFirst("(?s).*Received: (\\d+).*", "$1"));
    }

    private double requestsPerMember(int size, String version) throws Exception {
        growTo(size);
        long before = requests();
        long start = System.nanoTime();
        assertThat(rollOut(version)).contains("rolled out to " + size + " members");
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        long requests = requests() - before;
        assertThat(homes).allMatch(home -> home.version.equals(version));
        System.out.println(size + " members: " + millis + " ms, " + requests + " requests");
        return (double) requests / size;
    }

    @Test
    void theRequestsGrowLinearlyAndABadUpdateReachesOneMember() throws Exception {
        double few = requestsPerMember(MEMBERS / 4, "2");
        assertThat(requestsPerMember(MEMBERS, "3")).isLessThan(2 * few);
        assertThatThrownBy(() -> rollOut("bad"))
                .hasMessage("The update has failed. On m0000: It is broken. Every live member has gone back.");
        assertThat(homes).filteredOn(home -> home.tried.contains("bad")).hasSize(1);
    }

    @Test
    void aFailureInTheLastBatchBringsAllBackAndNamesThoseThatCannot() throws Exception {
        growTo(9);
        homes.get(8).refused = "2";
        homes.get(3).refused = "1";
        assertThatThrownBy(() -> rollOut("2"))
                .hasMessage(
                        "The update has failed. On m0008: It is broken. Not every member can go back. On m0003: It is broken.");
        assertThat(homes).filteredOn(home -> !home.version.equals("1")).containsExactly(homes.get(3));
        homes.get(3).refused = "";
        WithMembers.await().until(() -> homes.get(3).version.equals("1"));
    }

    @Test
    void aMemberThatHasDiedBeforeItsTurnIsPassedOver() throws Exception {
        growTo(1);
        homes.get(0).endless = "2";
        Store store = members.get(0).store;
        var result = new FutureTask<>(() -> rollOut("2"));
        new Thread(result).start();
        WithMembers.await().until(() -> homes.get(0).version.equals("2"));
        // The node of a member that has been killed stays until its session expires.
        String dead = store.membersPath + "/dead@0";
        store.connection
                .client
                .create()
                .forPath(dead, Store.encode(new Report(Report.Answer.waiting(""), "", Map.of(), "")));
        WithMembers.await().until(() -> store.members().size() == 2);
        homes.get(0).probation.complete(Reply.of(""));
        WithMembers.await().until(() -> store.read().state().rollout().batch().contains("dead@0"));
        store.connection.client.delete().forPath(dead);
        assertThat(result.get()).contains("rolled out to 1 member");
    }

    @Test
    void aMemberThatNeverFinishesEndsTheRolloutAtTheTimeOut() throws Exception {
        stepTimeout = Duration.ofSeconds(3);
        growTo(2);
        homes.get(1).endless = "2";
        assertThatThrownBy(() -> rollOut("2")).hasMessageStartingWith("m0001 did not finish within the stepTimeout");
        WithMembers.await().until(() -> homes.stream().allMatch(home -> home.version.equals("1")));
    }

    @Test
    void everyNodeNeedsTheSecretAndAnOpenOneIsNotTrusted() throws Exception {
        try (CuratorFramework plain =
                CuratorFrameworkFactory.newClient(server.getConnectString(), new RetryOneTime(100))) {
            plain.start();
            plain.create().forPath("/lamella-test");
            Member member = newMember();
            WithMembers.await()
                    .untilAsserted(
                            () -> assertThatThrownBy(member::checkHealth).hasMessageContaining("is not protected"));
            plain.delete().forPath("/lamella-test");
            growTo(1);
            rollOut("2");
            WithMembers.await()
                    .until(() -> member.store
                            .connection
                            .client
                            .getChildren()
                            .forPath("/lamella-test/begun")
                            .isEmpty());
            for (String node : ZKUtil.listSubTreeBFS(
                    member.store.connection.client.getZookeeperClient().getZooKeeper(), "/lamella-test")) {
                assertThatThrownBy(() -> plain.getData().forPath(node))
                        .as(node)
                        .isInstanceOf(KeeperException.NoAuthException.class);
            }
            assertThat(member.store.connection.client.getChildren().forPath("/lamella-test/locks"))
                    .hasSize(1);
        }
    }
}
