package dev.lamella.core.operator.install;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Version 1 reads its data as a number, and version 2 rewrites it as a word. */
class DataVersionTest extends InAHome {
    private static final String FAIL = "if (true) " + BOOM;

    private Path data;

    private static TestMod first() {
        return mod("shop").tag("one").onEnable("Integer.parseInt(Files.readString(mod.dataDir().resolve(\"n\")));");
    }

    private static TestMod second(String then) {
        return mod("shop")
                .tag("two")
                .version("2.0.0")
                .with("dataVersion", 1)
                .with("overlap", true)
                .onEnable("Files.writeString(mod.dataDir().resolve(\"n\"), \"five\");" + then);
    }

    @BeforeEach
    void installFirst() {
        home.add(first());
        data = home.write("mods/shop/data/n", "5");
    }

    @Test
    void aFailedMigrationIsUndoneInTheWorldsTooAndWhatItWroteIsKept() {
        home.add(first().onDisable("Files.writeString(mod.dataDir().resolve(\"n\"), \"6\");"));
        Path ofWorld = home.write("worlds/earth/ll_data/shop/w", "old");
        start();
        run("world earth");
        TestMod bad = second("Files.writeString(mod.worldDataDir().get().resolve(\"w\"), \"new\");" + FAIL);
        refused("install " + home.build(bad), Code.CALLBACK_FAILED)
                .mentioning("is kept as mods/shop/.data-failed", "worlds/earth/ll_data/.shop-failed");
        assertThat(states()).isEqualTo("shop=enabled");
        assertThat(data).hasContent("6");
        assertThat(ofWorld).hasContent("old");
        assertThat(home.file("mods/shop/.data-failed/n")).hasContent("five");
        refused("install " + home.build(bad), Code.CALLBACK_FAILED).mentioning(".data-failed-2");
    }

    @Test
    void afterAMigrationOlderCodeIsRefusedWhicheverWayItComes() {
        start();
        Path old = home.build(first());
        assertThat(run("install " + home.build(second("")))).contains("mods/shop/.data-v0");
        assertThat(home.trace("enable", "unload")).containsExactly("one:enable", "one:unload", "two:enable");
        assertThat(home.file("mods/shop/.data-v0/n")).hasContent("5");
        refused("rollback shop", Code.REFUSED).mentioning("dataVersion 0", "mods/shop/.data-v0", "--force");
        refused("install " + old, Code.REFUSED).mentioning("dataVersion");
        run("remove shop");
        refused("install " + old, Code.REFUSED).mentioning("dataVersion");
        home.add(first());
        refused("load shop", Code.REFUSED).mentioning("dataVersion");
        restart();
        problemOf("shop").mentioning("dataVersion");
        assertThat(home.trace("load")).isEmpty();
        home.write("mods/shop/data/n", "5");
        run("load shop --force");
        restart();
        assertThat(states()).isEqualTo("shop=enabled");
    }

    @Test
    void aVersionThatWasCopiedInByHandIsRecordedToo() {
        start();
        home.add(second(""));
        run("reload shop");
        home.add(first());
        refused("reload shop", Code.REFUSED).mentioning("dataVersion");
        restart();
        problemOf("shop").mentioning("dataVersion");
    }

    @Test
    void aProbationOnlyReportsAfterAMigration() {
        start();
        TestMod sick =
                second("").members("public void checkHealth(ModContext mod) { throw new ModRefusal(\"sick\"); }");
        refused("install " + home.build(sick) + " --wait", Code.UNHEALTHY).mentioning("It stays", "dataVersion");
        assertThat(data).hasContent("five");
    }

    @Test
    void aMigrationThatFailsAtItsFirstStartIsUndoneThere() {
        assertThat(builder()
                        .offline(List.of("install", home.build(second(FAIL)).toString()))
                        .problems())
                .isEmpty();
        start();
        assertThat(states()).isEqualTo("shop=enabled");
        assertThat(data).hasContent("5");
        assertThat(home.file("mods/shop/.data-failed/n")).hasContent("five");
        restart();
        assertThat(states()).isEqualTo("shop=enabled");
    }

    @Test
    void aMigrationThatHasStartedOnceIsNeverUndoneAtALaterStart() {
        TestMod next = second("if (Files.exists(mod.dataDir().resolve(\"down\"))) " + BOOM);
        assertThat(builder()
                        .offline(List.of("install", home.build(next).toString()))
                        .problems())
                .isEmpty();
        start();
        home.write("mods/shop/data/down", "");
        restart();
        assertThat(states()).isEqualTo("shop=disabled");
        assertThat(data).hasContent("five");
    }

    @Test
    void withoutRoomForTheCopyNothingStops() throws IOException {
        long free = Files.getFileStore(data).getUsableSpace();
        try (var sparse = new RandomAccessFile(data.resolveSibling("large").toFile(), "rw")) {
            sparse.setLength(free + (1L << 30));
        }
        start();
        refused("install " + home.build(second("")), Code.REFUSED).mentioning("must be copied first", "Make room");
        assertThat(home.trace("disable")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "1.5", "\"2\"", "12345678901"})
    void aDataVersionIsAWholeNumber(String value) {
        home.declare("other", "\"dataVersion\": " + value);
        checked("other").mentioning("dataVersion", "whole number");
    }
}
