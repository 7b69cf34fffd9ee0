package dev.lamella.fleet;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test members in real processes, and lock files for the versions of a mod {@code shop}. */
abstract class WithMembers {
    static final String SECRET = "a secret of the tests";

    @TempDir
    static Path releases;

    @TempDir
    Path work;

    final List<MemberProcess> members = new ArrayList<>();

    private final String fleet = Words.newId();

    abstract String zookeeper();

    /** Version 3 is unhealthy. Each version notes that it has begun to start, and then waits while the home has a file {@code hold}. */
    @BeforeAll
    static void release() {
        for (String version : List.of("1.0.0", "2.0.0", "3.0.0")) {
            TestMod shop = mod("shop")
                    .version(version)
                    .with("overlap", true)
                    .onEnable("""
                            var home = mod.modDir().getParent().getParent();
                            java.nio.file.Files.writeString(home.resolve("ran-%s"), "");
                            while (java.nio.file.Files.exists(home.resolve("hold"))) Thread.sleep(10);
                            mod.services().provide(java.util.function.Supplier.class, () -> "%1$s");""".formatted(version))
                    .members(
                            "public void checkHealth(ModContext mod) { if (%b) throw new ModRefusal(\"it has no prices\"); }"
                                    .formatted(version.equals("3.0.0")));
            var staging = new TestHome(releases.resolve(version));
            List<Path> packages = new ArrayList<>(List.of(staging.build(shop)));
            if (!version.equals("1.0.0")) {
                packages.add(staging.build(mod("tips").version("1.0.0").needs("shop")));
            }
            try (Lamella lamella = Lamella.at(staging.dir()).open()) {
                lamella.start();
                assertThat(lamella.mods().install(packages).join().problems()).isEmpty();
                assertThat(lamella.mods()
                                .deployment()
                                .lock(lock(version))
                                .join()
                                .problems())
                        .isEmpty();
            }
        }
    }

    static Path lock(String version) {
        return releases.resolve(version + ".lock");
    }

    @AfterEach
    void killMembers() {
        members.forEach(MemberProcess::kill);
    }

    static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(50));
    }

    /** Starts a member whose home has a copy of the first version, which no install has recorded. */
    MemberProcess start(String name, String secret, String moreSettings) throws IOException {
        Path home = work.resolve(name);
        copy(Path.of("target/mods/fleet"), home.resolve("mods/fleet"));
        copy(new TestHome(releases.resolve("1.0.0")).file("mods/shop"), home.resolve("mods/shop"));
        if (!Files.exists(home.resolve("lamella.json"))) {
            TestFiles.write(home.resolve("lamella.json"), "{\"probationSeconds\": 1}");
        }
        TestFiles.write(home.resolve("mods/fleet/config/config.json"), """
                {"zookeeper": "%s", "secret": "%s", "name": "%s", "member": "%s", "sessionTimeout": "PT6S" %s}""".formatted(
                        zookeeper(), secret, fleet, name, moreSettings));
        return restart(name);
    }

    MemberProcess restart(String name) throws IOException {
        var member = new MemberProcess(name, work.resolve(name));
        members.add(member);
        return member;
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            files.filter(Files::isRegularFile)
                    .forEach(file -> TestFiles.write(to.resolve(from.relativize(file)), TestFiles.read(file)));
        }
    }

    void startFleet(String... names) throws IOException {
        for (String name : names) {
            start(name, SECRET, "");
        }
        awaitMembers(members.get(0), names.length);
    }

    static void awaitMembers(MemberProcess asked, int count) {
        await().untilAsserted(
                        () -> assertThat(asked.ask("fleet status").lines().filter(line -> line.contains("  healthy  ")))
                                .as(asked.log())
                                .hasSize(count));
    }

    /** No roll-out is under way, every live member has the same files, and none of its calls has failed. */
    void assertSettledOn(String version) {
        List<MemberProcess> live =
                members.stream().filter(MemberProcess::isAlive).toList();
        await().untilAsserted(() -> {
            assertThat(live.get(0).ask("fleet status")).startsWith("MEMBER").doesNotContain("has asked for a roll-out");
            assertThat(live).allSatisfy(member -> {
                assertThat(member.ask("list")).as(member.log()).containsPattern("shop +" + version + " .*enabled");
                assertThat(member.ask("health")).doesNotContain("error");
            });
            assertThat(live.stream().map(MemberProcess::lock).distinct()).hasSize(1);
        });
        assertThat(live.get(0).lock().contains("tips")).isEqualTo(!version.equals("1.0.0"));
        assertThat(live).allSatisfy(member -> assertThat(member.ask("failures")).isEqualTo("0"));
    }
}
