package dev.lamella.core.lifecycle.state;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LoadAheadTest extends InAHome {
    private static final int PARTS = 30;

    private static TestMod withParts(String word) {
        TestMod mod = mod("b").onEnable(
                        "for (int i = 0; i < %d; i++) Class.forName(Entry.class.getPackageName() + \".Part\" + i);"
                                .formatted(PARTS));
        for (int i = 0; i < PARTS; i++) {
            mod.type("Part" + i, "class Part%d { static { Entry.trace(\"b:%s\"); } }".formatted(i, word));
        }
        return mod;
    }

    @Test
    void whileOneModWaitsTheClassesOfTheNextAreLoadedButNoneOfTheirCodeRuns() {
        home.add(withParts("old"));
        start();
        lamella.close();
        home.trace();
        home.add(withParts("new"), mod("a").onEnable("""
                while (mod.mods().find("b").orElseThrow().types().loaded().size() <= %d) Thread.sleep(5);
                trace("a:seen");""".formatted(PARTS) + hang("go")));
        var started = CompletableFuture.runAsync(this::start);
        awaitTraced("a:seen");
        assertThat(home.trace("old", "new")).isEmpty();
        release("go");
        started.join();
        assertThat(home.trace("old", "new")).hasSize(PARTS).containsOnly("b:new");
    }

    @Test
    void aDamagedRecordIsIgnoredAndWrittenAgain() {
        home.add(withParts("one"));
        for (byte[] record : new byte[][] {
            {(byte) 0xff, 0, (byte) 0xfe},
            "b  [[ ../x java.lang.No a/b\r\n\nb".getBytes(java.nio.charset.StandardCharsets.UTF_8)
        }) {
            TestFiles.write(home.file(".lamella/start-classes"), record);
            start();
            assertThat(states()).isEqualTo("b=enabled");
            await().untilAsserted(() ->
                    assertThat(home.file(".lamella/start-classes")).content().contains("Part29"));
            lamella.close();
        }
    }
}
