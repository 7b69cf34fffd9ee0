package dev.lamella.core.operator.deploy;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Deployment;
import dev.lamella.api.LockedMod;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dry runs, installs that change nothing, {@code verify} and lock files, with packages that are files. */
class DeployTest extends InAHome {
    private Path lock;

    @BeforeEach
    void startEmpty() {
        lock = work.resolve("mods.lock");
        start();
    }

    private static TestMod shop(int version) {
        return mod("shop").version(version + ".0.0");
    }

    private String install(TestMod... mods) {
        return run("install "
                + Stream.of(mods).map(mod -> home.build(mod).toString()).collect(Collectors.joining(" ")));
    }

    private void startAfresh() {
        lamella.close();
        TestFiles.delete(home.file("mods"));
        home.write("mods/.keep", "");
        start();
    }

    private Map<Path, String> files() {
        return TestFiles.under(home.file("mods")).stream()
                .filter(Files::isRegularFile)
                .collect(Collectors.toMap(file -> file, file -> Arrays.toString(TestFiles.read(file))));
    }

    @Test
    void aDryRunSaysWhatWouldHappenAndChangesNothing() {
        install(shop(1), mod("user").needs("shop"));
        install(shop(2));
        var before = files();
        home.trace();
        assertThat(run("install " + home.build(shop(3).with("dataVersion", 1)) + " " + home.build(mod("fresh"))
                        + " --dry-run"))
                .contains("replace shop 2.0.0 with shop 3.0.0", "restart user", "load fresh", "copy the data of shop");
        assertThat(run("rollback shop --dry-run")).contains("with shop 1.0.0", "restart user");
        assertThat(run("remove shop --cascade --dry-run")).contains("remove shop 2.0.0", "unload user");
        refused("remove shop --dry-run", Code.IN_USE);
        refused("install " + home.build(shop(3).needs("absent")) + " --dry-run", Code.MISSING_DEPENDENCY);
        assertThat(home.trace()).isEmpty();
        assertThat(files()).isEqualTo(before);
        assertThat(states()).isEqualTo("shop=enabled user=enabled");
        assertThat(lamella.mods().probation("shop").orElseThrow()).isNotDone();
    }

    @Test
    void provenVersionsComeFromWhatTheHomeKeepsAndHaveNoProbation() {
        Deployment deployment = lamella.mods().deployment();
        Path first = home.build(shop(1));
        run("install " + first);
        List<LockedMod> before = deployment.installed().join();
        run("lock " + lock);
        assertThat(deployment.read(lock)).isEqualTo(before);
        install(shop(2), mod("user").needs("shop"), mod("local"));
        TestFiles.delete(first);

        Set<String> ignored = Set.of("local");
        assertThat(deployment.apply(before, ignored, Option.PRUNE).join().ok()).isFalse();
        assertThat(deployment
                        .apply(before, ignored, Option.PRUNE, Option.PROVEN)
                        .join()
                        .problems())
                .isEmpty();

        assertThat(deployment.installed().join()).hasSize(2).containsAll(before);
        assertThat(lamella.mods().find("local")).isPresent();
        assertThat(run("list")).doesNotContainPattern("shop.*on probation");
        assertThatThrownBy(() -> deployment.read(home.file("absent.lock"))).isInstanceOf(ModRefusal.class);
    }

    @Test
    void afterAFailedInstallTheHomeStillMatchesItsLockFile() {
        run("install " + home.build(shop(1)));
        run("lock " + lock);
        refused("install " + home.build(shop(2).onEnable("throw new IllegalStateException();")), Code.CALLBACK_FAILED);
        assertThat(run("apply " + lock)).startsWith("Nothing to do");
    }

    @Test
    void theSamePackageRestartsNothingUnlessOtherCodeIsRunning() {
        String install = "install " + home.build(shop(1));
        run(install);
        restart();
        home.trace();
        assertThat(run(install)).isEqualTo("shop 1.0.0 is installed already.");
        assertThat(home.trace()).isEmpty();

        Path jar = home.file("mods/shop/mod.jar");
        byte[] shipped = TestFiles.read(jar);
        TestFiles.write(jar, TestFiles.read(home.build(shop(1).tag("swapped")).resolve("mod.jar")));
        run("reload shop");
        long reloaded = System.currentTimeMillis();
        eventually(() -> assertThat(TestFiles.write(jar, shipped).toFile().lastModified())
                .isGreaterThan(reloaded));
        assertThat(run(install)).contains("Reloaded shop");
    }

    @Test
    void verifyNamesEachFaultAndApplyMendsTheCode() {
        Path library = home.jar("util.jar", new TestJar().resource("u.txt", "one"));
        Path shop = home.build(shop(1).libs(library));
        TestFiles.write(shop.resolve("motd.txt"), "hello");
        TestFiles.write(shop.resolve("help.txt"), "help");
        run("install " + shop);
        run("lock " + lock);
        assertThat(run("verify")).contains("1 mod");
        new TestJar().resource("u.txt", "two").writeTo(home.file("mods/shop/lib/util.jar"));
        new TestJar().resource("x.txt", "").writeTo(home.file("mods/shop/lib/extra.jar"));
        home.write("mods/shop/motd.txt", "mine");
        TestFiles.delete(home.file("mods/shop/help.txt"));
        assertThat(lamella.mods().deployment().verify().join().problems())
                .extracting(problem -> problem.message().replace("mods/shop/", ""))
                .containsExactly(
                        "help.txt is missing.",
                        "lib/util.jar has been changed.",
                        "motd.txt has been changed.",
                        "lib/extra.jar has been added.");

        assertThat(run("apply " + lock)).contains("util.jar.kept");
        assertThat(home.file("mods/shop/lib/util.jar")).hasSameBinaryContentAs(library);
        assertThat(home.file("mods/shop/motd.txt")).hasContent("mine");
        assertThat(run("apply " + lock)).contains("Nothing to do");
    }

    @Test
    void aLockFileReproducesAHomeAndRefusesAnotherPackage() throws IOException {
        Path shop = home.build(shop(1));
        run("install " + shop + " " + home.build(mod("user").needs("shop").asJar("user.jar")));
        run("lock " + lock);
        String locked = Files.readString(lock);
        startAfresh();
        TestFiles.write(shop.resolve("extra.txt"), "");
        refused("apply " + lock, Code.REFUSED).mentioning("its digest is");
        assertThat(states()).isEmpty();
        TestFiles.delete(shop.resolve("extra.txt"));

        TestFiles.write(lock, "\uFEFF// ours\r\n" + locked.replace("\n", "\r\n").replace("sha256", "SHA256"));
        assertThat(lamella.mods().deployment().apply(lock).join().problems()).isEmpty();
        assertThat(states()).isEqualTo("shop=enabled user=enabled");
        run("disable user");
        home.trace();
        assertThat(run("apply " + lock)).contains("Nothing to do");
        assertThat(home.trace()).isEmpty();
        run("lock " + lock);
        assertThat(lock).hasContent(locked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"format": 2, "mods": {}, "more": 1}            | reads only format 1
            {"mods": {}}                                    | is no lock file
            {"format": 1}                                   | must be an object
            {"format": 1, "mod": {}}                        | Did you mean
            {"format": 1, "mods": {"a": {"sha256": "12"}}}  | 64 hexadecimal
            """)
    void aWrongLockFileIsNeitherAppliedNorOverwritten(String text, String message) {
        install(shop(1));
        TestFiles.write(lock, text);
        refused("apply " + lock + " --prune", Code.REFUSED).mentioning(message);
        refused("lock " + lock, Code.REFUSED).mentioning("not overwritten");
        assertThat(lock).hasContent(text);
        assertThat(states()).isEqualTo("shop=enabled");
    }

    /** Locks a shop that no longer needs the bank, and then goes back to one that does. */
    private void lockWithoutBank(TestMod next) {
        install(next);
        run("lock " + lock);
        startAfresh();
        install(mod("bank"), shop(1).needs("bank").with("overlap", true));
    }

    @Test
    void pruningIsPartOfTheTransaction() {
        lockWithoutBank(
                shop(2).with("overlap", true).onEnable("if (Files.exists(mod.dataDir().resolve(\"down\"))) " + BOOM));
        assertThat(run("apply " + lock + " --dry-run")).contains("does not list bank");
        home.write("mods/shop/data/down", "");
        var before = files();
        refused("apply " + lock + " --prune", Code.CALLBACK_FAILED);
        assertThat(states()).isEqualTo("bank=enabled shop=enabled");
        assertThat(files()).isEqualTo(before);

        TestFiles.delete(home.file("mods/shop/data/down"));
        var bank = loaderOf("bank");
        assertThat(run("apply " + lock + " --prune")).contains("Updated shop", "Removed bank");
        assertThat(states()).isEqualTo("shop=enabled");
        awaitCollected(bank);
        run("verify");
        restart();
        assertThat(states()).isEqualTo("shop=enabled");
        assertThat(run("list")).contains("on probation");
    }

    @Test
    void aPrunedModComesBackWithTheRollBackOfAProbation() {
        lockWithoutBank(shop(2).members("public void checkHealth(ModContext mod) { " + BOOM + " }"));
        Reply reply = lamella.mods()
                .deployment()
                .apply(lock, Option.PRUNE, Option.WAIT)
                .join();
        assertThat(reply.problems().get(0).message()).contains("rolled back", "shop 1.0.0 is back", "bank");
        assertThat(states()).isEqualTo("bank=enabled shop=enabled");
    }

    @Test
    void aModThatAListedOneNeedsIsNotPruned() {
        install(mod("bank"), shop(1).needs("bank"));
        run("lock " + lock);
        TestFiles.write(
                lock,
                new String(TestFiles.read(lock), StandardCharsets.UTF_8).replaceFirst("(?s)\"bank\": \\{.*?},", ""));
        refused("apply " + lock + " --prune", Code.MISSING_DEPENDENCY).mentioning("bank");
        assertThat(states()).isEqualTo("bank=enabled shop=enabled");
    }

    @Test
    void aModThatWasCopiedInByHandIsCheckedButCannotBeFetched() {
        home.add(shop(1));
        restart();
        assertThat(run("lock " + lock)).contains("no source");
        assertThat(run("apply " + lock)).contains("Nothing to do");
        home.add(shop(1).tag("other"));
        refused("apply " + lock, Code.NOT_FOUND).mentioning("no source");
    }

    @Test
    void aModThatWasDeletedByHandIsReportedUntilItIsRemoved() {
        install(shop(1));
        TestFiles.delete(home.file("mods/shop"));
        run("unload shop");
        refused("verify", Code.FILE_CHANGED).mentioning("is missing");
        refused("lock " + lock, Code.BAD_MANIFEST).mentioning("remove shop");
        run("remove shop");
        run("verify");
    }

    @Test
    void aMountedLockFileIsFollowedThroughTheSwapOfItsFolder() throws IOException {
        Path mount = work.resolve("mount");
        for (int version : List.of(1, 2)) {
            install(shop(version));
            run("lock " + Files.createDirectories(mount.resolve("v" + version)).resolve("mods.lock"));
        }
        Files.createSymbolicLink(mount.resolve("..data"), Path.of("v1"));
        lamella.close();
        lamella = builder()
                .watch()
                .follow(Files.createSymbolicLink(mount.resolve("mods.lock"), Path.of("..data/mods.lock")), false)
                .start();
        awaitLogged("Applied", "to 1.0.0");
        Files.move(
                Files.createSymbolicLink(mount.resolve("..new"), Path.of("v2")),
                mount.resolve("..data"),
                StandardCopyOption.ATOMIC_MOVE);
        awaitLogged("Applied", "to 2.0.0");
    }

    @Test
    void aHostWithoutTheResolverIsToldWhatToAdd() {
        refused("install mvn:org.acme:shop", Code.DOWNLOAD_FAILED).mentioning("lamella-repositories");
        refused("install mvn:../x:shop", Code.REFUSED).mentioning("mvn:GROUP:ARTIFACT");
    }
}
