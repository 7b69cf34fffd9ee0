package dev.lamella.core.lifecycle.operation;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadTest extends InAHome {
    private static final String OLD_METHOD = "public static void old() {}";

    private void startPair() {
        home.add(mod("base")
                .tag("v1")
                .api(OLD_METHOD)
                .type("Lazy", "class Lazy { static String id() { return \"lazy\"; } }")
                .command("lazy", "Lazy.id()"));
        home.add(mod("app")
                .needs("base@^1.0.0")
                .onEnable("m.base.api.Api.old();")
                .command("id", "m.base.api.Api.id()"));
        start();
        home.trace();
    }

    private static TestMod second() {
        return mod("base").version("1.1.0").tag("v2").api(OLD_METHOD);
    }

    private void assertStillOnTheFirst() {
        assertThat(List.of(run("id"), run("lazy"))).containsExactly("v1", "lazy");
        assertThat(lamella.mods().all())
                .map(mod -> mod.name() + " " + mod.manifest().version().orElseThrow())
                .containsExactly("base 1.0.0", "app 1.0.0");
        assertThat(copies()).hasSize(2);
    }

    @Test
    void restartsDependentsFromTheCodeAndInTheStateTheyHad() {
        startPair();
        home.add(mod("idle").needs("base"));
        run("load idle");
        run("disable idle");
        home.add(second());
        TestFiles.delete(home.file("mods/app"));
        home.trace();
        assertThat(run("reload base")).isEqualTo("Reloaded base 1.1.0, with app and idle.");
        assertThat(String.join(" ", home.trace()))
                .isEqualTo(
                        "app:disable v1:disable idle:unload app:unload v1:unload v2:load app:load idle:load v2:enable app:enable v2:ready app:ready");
        assertThat(run("id")).isEqualTo("v2");
        assertThat(states()).isEqualTo("app=enabled base=enabled idle=disabled");
    }

    @Test
    void refusesBadFilesBeforeAnythingStops() {
        startPair();
        home.add(second().version("2.0.0"));
        refused("reload base", WRONG_VERSION).mentioning("app needs base ^1.0.0");
        home.add(second().needs("absent"));
        refused("reload base", MISSING_DEPENDENCY);
        home.add(second().with("dependencies", List.of("app")));
        refused("reload base", CYCLE);
        home.add(second().with("type", "preload-native"));
        refused("reload base", PINNED);
        home.add(second()).write("mods/base/mod.jar", "PK");
        refused("reload base", BAD_MODULE);
        home.write("mods/base/manifest.json", "{\"name\": ");
        refused("reload base", BAD_MANIFEST);
        TestFiles.delete(home.file("mods/base"));
        refused("reload base", NOT_FOUND).mentioning("goes on running");
        assertThat(home.trace()).isEmpty();
        assertStillOnTheFirst();
    }

    @Test
    void goesBackToTheOldCodeWhenTheNewFails() {
        startPair();
        for (TestMod bad : List.of(
                second().onLoad(BOOM), second().onEnable(BOOM), mod("base").version("1.1.0"))) {
            WeakReference<ClassLoader> before = loaderOf("base");
            home.add(bad);
            refused("reload base --force", CALLBACK_FAILED);
            assertThat(home.trace("ready")).containsExactly("v1:ready", "app:ready");
            assertStillOnTheFirst();
            awaitCollected(before);
        }
        assertThat(lamella.mods().leaks()).isEmpty();
    }

    @Test
    void tellsOfARollBackThatFails() {
        home.add(
                mod("once").onLoad("Files.createFile(mod.dataDir().resolve(\"started\"));"),
                mod("needy").needs("once"),
                mod("easy").wants("once"));
        start();
        refused("reload once", ROLLBACK_FAILED).mentioning("once could not be put back", "needy could not be put back");
        assertThat(states()).isEqualTo("easy=enabled needy=failed once=failed");
        assertThat(copies()).hasSize(1);
    }

    @Test
    void refusesAVersionThatABoundOptionalDependentCannotUse() {
        home.add(mod("base"), mod("app").wants("base@^1.0.0"));
        start();
        home.add(mod("base").version("2.0.0"));
        refused("reload base", WRONG_VERSION).mentioning("app needs base ^1.0.0", "has 2.0.0", "unload app first");
    }

    @Test
    void aRestartedDependentDrawsInNoNewMod() {
        home.add(mod("base"), mod("app").needs("base").wants("extra"));
        start();
        home.add(mod("extra").with("passive", true));
        assertThat(run("reload base")).isEqualTo("Reloaded base 1.0.0, with app.");
        assertThat(run("reload app")).isEqualTo("Reloaded app 1.0.0, with extra.");
    }

    @Test
    void replacesAModAndItsDependentTogether() {
        startPair();
        home.add(second().version("2.0.0"), mod("app").version("2.0.0").needs("base@^2.0.0"));
        refused("reload app", WRONG_VERSION);
        assertThat(run("reload base app")).isEqualTo("Reloaded base 2.0.0 and app 2.0.0.");
    }

    @Test
    void loadsANewDependencyAndStopsInAnOrderThatSuitsIt() {
        startPair();
        home.add(mod("zlib"), second().needs("zlib"));
        run("reload base");
        home.trace();
        lamella.close();
        assertThat(home.trace("disable")).containsExactly("app:disable", "v2:disable", "zlib:disable");
    }

    @Test
    void findsAJarModUnderANewFileNameAndRefusesTwoOfThem() {
        home.add(mod("a").asJar("a-1.jar"));
        start();
        home.add(mod("a").version("2.0.0").asJar("a-2.jar"));
        refused("reload a", DUPLICATE_NAME).mentioning("a-1.jar", "a-2.jar");
        TestFiles.delete(home.file("mods/a-1.jar"));
        assertThat(run("reload a")).isEqualTo("Reloaded a 2.0.0.");
    }

    @Test
    void whatIsRememberedOfASoundJarNeverVouchesForADamagedOne() throws IOException {
        home.add(mod("a"));
        start();
        lamella.close();
        Path jar = home.file("mods/a/mod.jar");
        FileTime time = Files.getLastModifiedTime(jar);
        byte[] bytes = TestFiles.read(jar);
        bytes[bytes.length / 2] ^= 1;
        Files.setLastModifiedTime(TestFiles.write(jar, bytes), time);
        assertThat(home.file(".lamella/checked-jars-" + Runtime.version().feature()))
                .isNotEmptyFile();
        start();
        problemOf("a").isRefused(BAD_MODULE).mentioning("checksum");
    }

    /** Large jars are mapped and small ones kept on the heap, so both are tried. */
    @ParameterizedTest
    @ValueSource(ints = {0, 600_000})
    void aLoadedModOwnsItsBytes(int padding) throws IOException {
        byte[] noise = new byte[padding];
        new Random(1).nextBytes(noise);
        Function<String, TestMod> build = text -> mod("a").resource("my note.txt", text)
                .resource("noise", Base64.getEncoder().encodeToString(noise))
                .command("read", "new String(getClass().getResourceAsStream(\"/my note.txt\").readAllBytes())")
                .command(
                        "reparse",
                        "new String(new java.net.URL(getClass().getResource(\"/my note.txt\").toString()).openStream().readAllBytes())")
                .command(
                        "source",
                        "Files.size(Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI())) > 0");
        home.add(build.apply("one"));
        Path jar = home.file("mods/a/mod.jar");
        FileTime time = Files.getLastModifiedTime(jar);
        start();
        home.add(build.apply("two"));
        Files.setLastModifiedTime(jar, time);
        assertThat(Stream.of("read", "reparse").map(this::run)).containsExactly("one", "one");
        run("reload a");
        home.write("mods/a/mod.jar", "");
        TestFiles.delete(home.file("mods/a"));
        assertThat(Stream.of("read", "reparse", "source").map(this::run)).containsExactly("two", "two", "true");
    }

    @Test
    void leavesNoCopyAndNoDescriptorBehind() throws IOException {
        home.add(mod("a").resource("note.txt", "text")
                .onEnable("new java.net.URL(getClass().getResource(\"/note.txt\").toString()).openStream().close();"));
        home.write(".lamella/copies/killed/1-mod.jar", "left by a killed process");
        start();
        for (int i = 0; i < 20; i++) {
            run("reload a");
        }
        assertThat(copies()).hasSize(1);
        run("unload a");
        assertThat(copies()).isEmpty();
        org.junit.jupiter.api.Assumptions.assumeTrue(
                Files.isDirectory(Path.of("/proc/self/fd")), "only Linux lists descriptors");
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            assertThat(descriptors.map(ReloadTest::target))
                    .noneMatch(target ->
                            target.contains(home.file(".lamella/copies").toString()));
        }
    }

    private static String target(Path link) {
        try {
            return Files.readSymbolicLink(link).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
