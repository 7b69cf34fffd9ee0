package dev.lamella.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.curator.test.TestingCluster;
import org.apache.curator.test.TestingZooKeeperServer;
import org.apache.zookeeper.client.FourLetterWordMain;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Roll-outs on real processes and an ensemble of three servers, while things go wrong. */
class RolloutIT extends WithMembers {
    private static TestingCluster ensemble;

    @BeforeAll
    static void startEnsemble() throws Exception {
        ensemble = new TestingCluster(Servers.spec(), Servers.spec(), Servers.spec());
        ensemble.start();
    }

    @AfterAll
    static void stopEnsemble() throws IOException {
        ensemble.close();
    }

    @Override
    String zookeeper() {
        return ensemble.getConnectString();
    }

    private MemberProcess member(String name) {
        return members.stream()
                .filter(member -> member.name.equals(name) && member.isAlive())
                .findFirst()
                .orElseThrow();
    }

    private static boolean leads(TestingZooKeeperServer server) {
        try {
            return FourLetterWordMain.send4LetterWord(
                            "127.0.0.1", server.getInstanceSpec().getPort(), "srvr")
                    .contains("Mode: leader");
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static String apply(String version) {
        return "fleet apply " + lock(version);
    }

    /** Begins to roll version 2 out, and returns once it is starting on the held member. The members update in the order of their names. */
    private CompletableFuture<String> beginUntil(String asker, String held) {
        TestFiles.write(work.resolve(held + "/hold"), "");
        CompletableFuture<String> reply = member(asker).begin(apply("2.0.0"));
        await().until(() -> member(held).hasRun("2.0.0") || reply.isDone());
        assertThat(reply.getNow("")).isEmpty();
        return reply;
    }

    private void release(String held) throws IOException {
        Files.delete(work.resolve(held + "/hold"));
    }

    @Test
    void aGoodUpdateReachesAllAndABadOneReachesOne() throws Exception {
        TestFiles.write(work.resolve("a/lamella.json"), "{\"probationSeconds\": 3}");
        startFleet("a", "b", "c");
        assertThat(member("b").ask(apply("2.0.0") + " --dry-run"))
                .contains("On a, b, c: ", "It would replace shop 1.0.0 with shop 2.0.0.", "nothing has changed");
        assertSettledOn("1.0.0");
        assertThat(member("b").ask(apply("2.0.0")))
                .endsWith("\nThe lock file has been rolled out to 3 members.")
                .contains("progress: ");
        assertSettledOn("2.0.0");
        assertThat(member("b").ask(apply("3.0.0")))
                .contains(
                        "error: ",
                        "The update has failed. On a: ",
                        "it has no prices",
                        "Every live member has gone back.");
        assertThat(members.stream().filter(MemberProcess::isAlive).filter(member -> member.hasRun("3.0.0")))
                .hasSize(1);
        assertSettledOn("2.0.0");
        assertThat(member("c").ask(apply("1.0.0"))).contains("does not list tips", "--prune", "Nothing has changed");
        assertThat(member("c").ask("fleet status"))
                .containsPattern("(?m)^b +healthy +last good +shop 2.0.0, tips 1.0.0$");
    }

    @Test
    void theRolloutSurvivesTheDeathOfTheAskerWhoLeadsAndOfTheEnsemblesLeader() throws Exception {
        startFleet("c");
        start("a", SECRET, "");
        start("b", SECRET, "");
        awaitMembers(member("c"), 3);
        var unused = beginUntil("c", "a");
        member("c").kill();
        release("a");
        assertSettledOn("2.0.0");

        TestFiles.write(work.resolve("b/hold"), "");
        Files.delete(work.resolve("b/ran-1.0.0"));
        CompletableFuture<String> reply = member("a").begin(apply("1.0.0") + " --prune");
        await().until(() -> member("b").hasRun("1.0.0"));
        TestingZooKeeperServer leader = ensemble.getServers().stream()
                .filter(server -> leads(server))
                .findFirst()
                .orElseThrow();
        leader.kill();
        try {
            release("b");
            // A slow election may cost a member its session, and then all go back.
            assertSettledOn(reply.join().contains("rolled out to") ? "1.0.0" : "2.0.0");
        } finally {
            ensemble.restartServer(leader.getInstanceSpec());
        }
    }

    @Test
    void ifTheFirstMemberDiesNobodyElseUpdatesAndItGoesBackAtItsRestart() throws Exception {
        TestFiles.write(work.resolve("a/lamella.json"), "{\"probationSeconds\": 60}");
        startFleet("a", "b", "c");
        CompletableFuture<String> reply = member("b").begin(apply("2.0.0"));
        await().until(() -> member("a").ask("list").contains("on probation"));
        member("a").kill();
        restart("a");
        assertThat(reply.join()).contains("a stopped or lost its session during its update.");
        assertSettledOn("1.0.0");
        assertThat(member("b").hasRun("2.0.0") || member("c").hasRun("2.0.0")).isFalse();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aMemberWhoseSessionExpiresGoesBackWithTheOthers() throws Exception {
        startFleet("a", "b", "c");
        CompletableFuture<String> reply = beginUntil("a", "b");
        member("b").signal("STOP");
        assertThat(reply.join()).contains("b stopped or lost its session", "Every live member has gone back.");
        release("b");
        member("b").signal("CONT");
        awaitMembers(member("a"), 3);
        await().until(() ->
                member("b").log().contains("rolled back") || member("b").log().contains("the earlier shop"));
        assertSettledOn("1.0.0");
    }

    @Test
    void aNewMemberTakesPartAndOfTwoRolloutsAtOnceOneIsRefused() throws Exception {
        startFleet("a", "b");
        TestFiles.write(work.resolve("a/hold"), "");
        List<CompletableFuture<String>> replies =
                members.stream().map(member -> member.begin(apply("2.0.0"))).toList();
        assertThat((String)
                        CompletableFuture.anyOf(replies.get(0), replies.get(1)).join())
                .contains("still under way");
        await().until(() -> member("a").hasRun("2.0.0"));
        start("c", SECRET, "");
        await().until(() -> member("b").ask("fleet status").contains("\nc  "));
        assertThat(member("c").hasRun("2.0.0")).isFalse();
        release("a");
        assertThat(replies.stream().map(CompletableFuture::join))
                .anyMatch(reply -> reply.endsWith("rolled out to 3 members."));

        MemberProcess late = start("d", SECRET, "");
        await().until(() -> !late.ask("health").contains("error"));
        assertThat(late.ask("list"))
                .as("it is healthy only once it has the lock file")
                .contains("2.0.0");
        assertSettledOn("2.0.0");
    }

    @Test
    void anAbortBringsBackTheMembersThatHavePassed() throws Exception {
        startFleet("a", "b");
        CompletableFuture<String> reply = beginUntil("a", "b");
        CompletableFuture<String> abort = member("a").begin("fleet abort");
        await().until(() -> member("a").ask("list").contains("shop  1.0.0")
                || !member("a").ask("list").contains("tips"));
        release("b");
        assertThat(abort.join()).endsWith("The roll-out has been aborted on a. Every live member has gone back.");
        assertThat(reply.join()).contains("error: ", "aborted");
        assertSettledOn("1.0.0");
    }

    @Test
    void aMemberWithADisabledModDoesNotGoFirstAndAnotherSecretMakesItUnhealthy() throws Exception {
        startFleet("a", "b");
        member("a").ask("disable shop");
        Path onlyShop = releases.resolve("shop.lock");
        JsonObject lock =
                JsonParser.parseString(Files.readString(lock("2.0.0"))).getAsJsonObject();
        lock.getAsJsonObject("mods").remove("tips");
        TestFiles.write(onlyShop, lock.toString());
        assertThat(member("a").ask("fleet apply " + onlyShop)).contains("b updates first", "rolled out to 2 members");
        assertThat(member("a").ask("fleet apply --dry-run " + onlyShop)).contains("Nothing to do");
        assertThat(member("a").ask("fleet status"))
                .contains("shop 2.0.0 (disabled)")
                .endsWith("rolled out to 2 members.");

        Path settings = work.resolve("a/mods/fleet/config/config.json");
        TestFiles.write(settings, Files.readString(settings).replace(SECRET, "quite another secret"));
        assertThat(member("a").ask("reload fleet")).startsWith("Reloaded");
        await().untilAsserted(() ->
                assertThat(member("a").ask("health")).contains("error: fleet is unhealthy", "refused the secret"));
    }

    @Test
    void whatCannotWorkIsRefusedWithItsCauseAndChangesNothing() throws Exception {
        startFleet("a");
        MemberProcess stranger = start("x", "not the secret of the others", "");
        assertThat(stranger.ask(apply("2.0.0"))).contains("ZooKeeper has refused the secret");
        await().untilAsserted(() ->
                assertThat(stranger.ask("health")).contains("error: fleet is unhealthy", "refused the secret"));
        assertThat(stranger.log()).doesNotContain("not the secret");
        stranger.kill();

        String entry = "\"m%d\": {\"source\": \"" + "p".repeat(150) + "\", \"sha256\": \"" + "0".repeat(64) + "\"}";
        Path large = work.resolve("large.lock");
        TestFiles.write(
                large,
                IntStream.range(0, 4000)
                        .mapToObj(entry::formatted)
                        .collect(Collectors.joining(",", "{\"format\": 1, \"mods\": {", "}}")));
        assertThat(member("a").ask("fleet apply " + large))
                .contains("a node holds at most 1,000,000. Nothing has changed.");

        // Only b needs the package, since a has that version already.
        start("b", SECRET, "");
        awaitMembers(member("a"), 2);
        assertThat(member("a").ask("apply " + lock("2.0.0") + " --wait")).contains("passed");
        Path lost = releases.resolve("lost.lock");
        TestFiles.write(lost, Files.readString(lock("2.0.0")).replace("\"source\": \"", "\"source\": \"lost/"));
        assertThat(member("a").ask("fleet apply " + lost))
                .contains("Nothing has changed, because the dry run has failed. On b: ", "does not exist");
        assertThat(member("b").hasRun("2.0.0")).isFalse();
        assertThat(member("a").ask("fleet status")).contains("The members do not all have the same mods.");
        assertThat(member("a").ask(apply("2.0.0"))).contains("rolled out to 2 members");
    }
}
