package dev.lamella.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Problem.Code;
import dev.lamella.junit.till.Ledger;
import dev.lamella.junit.till.Till;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LamellaExtensionTest {
    private static final String PACKAGE = "dev/lamella/junit/till";

    @TempDir
    static Path project;

    @RegisterExtension
    final LamellaExtension till = new LamellaExtension(project);

    @BeforeEach
    void compileTheProject() {
        TestFiles.write(project.resolve("src/main/mod/manifest.json"), "{\"name\": \"till\"}");
        TestFiles.write(classes("META-INF/services/dev.lamella.api.ModEntry"), Till.class.getName());
        TestFiles.copy(TestJar.locationOf(Till.class).resolve(PACKAGE), classes(PACKAGE));
    }

    private static Path classes(String path) {
        return project.resolve("target/classes").resolve(path);
    }

    @AfterEach
    void endTheLeak() {
        System.getProperties().remove("till");
    }

    @Test
    void runsCommandsWithSettingsAndSenders() {
        till.settings("{\"item\": \"rum\"}");

        assertThat(till.run(new TestSender("Ada", "till.sell"), "sell gold")).isEqualTo("Ada sold rum");
        assertThat(till.refusal(new TestSender("Eve"), "sell gold").code()).isEqualTo(Code.FORBIDDEN);
        assertThatThrownBy(() -> till.run("sell tin"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("\"tin\"");
        assertThatThrownBy(() -> till.refusal("sell gold")).hasMessageContaining("console sold rum");
        assertThatThrownBy(() -> till.settings("{}")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aFakeComesBeforeTheModsOwnServiceAndOutlastsAReload() {
        List<Ledger.Sale> booked = new CopyOnWriteArrayList<>();
        till.fake(Ledger.class, (sale, receipt) -> {
            booked.add(sale);
            receipt.accept(sale);
            return Optional.of(new Ledger.Sale("fake", sale.coin(), List.of(sale)));
        });

        assertThat(till.run("sell gold")).isEqualTo("console fake");
        till.assertReloadsCleanly();
        assertThat(till.run("sell silver")).isEqualTo("console fake");
        assertThat(booked).extracting(Ledger.Sale::coin).containsExactly(Ledger.Coin.GOLD, Ledger.Coin.SILVER);
    }

    @Test
    void aServiceTakesGivesAndThrowsTheTestsOwnTypes() {
        Ledger ledger = till.service(Ledger.class);
        var milk = new Ledger.Sale("milk", Ledger.Coin.SILVER, List.of());
        var tea = new Ledger.Sale("tea", Ledger.Coin.GOLD, List.of(milk));
        List<Ledger.Sale> receipts = new ArrayList<>();

        assertThat(ledger.book(tea, receipts::add)).contains(milk);
        till.assertReloadsCleanly();
        assertThat(receipts).containsExactly(tea);
        assertThatThrownBy(() -> ledger.book(new Ledger.Sale("", Ledger.Coin.GOLD, List.of()), receipts::add))
                .isInstanceOfSatisfying(
                        Ledger.Closed.class, closed -> assertThat(closed.coin).isEqualTo(Ledger.Coin.GOLD))
                .hasMessage("no item");
        assertThat(ledger.byCoin(new ArrayDeque<>(List.of(tea, milk))))
                .isEqualTo(Map.of(Ledger.Coin.GOLD, tea, Ledger.Coin.SILVER, milk));
        till.assertReloadsCleanly();
    }

    interface Unknown {}

    @Test
    void aFakeThatNoModCanSeeFailsTheTest() {
        assertThatThrownBy(till.fake(Unknown.class, new Unknown() {})::lamella).hasMessageContaining("No mod can see");
    }

    @Test
    void aLeakFailsTheTestWithItsTrace() {
        till.settings("{\"leaks\": true}").run("sell gold");

        assertThatThrownBy(till::assertReloadsCleanly)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("stays in memory", "System.props");
    }

    @Test
    void aModThatFailsInAReloadFailsTheTest() {
        assertThatThrownBy(till.settings("{\"once\": true}")::assertReloadsCleanly)
                .hasMessageContainingAll("does not survive a reload", "started twice");
    }

    @Test
    void aModThatDoesNotStartFailsTheTestAtEachUse() {
        till.settings("{\"item\": 1}");

        assertThatThrownBy(till::lamella).hasMessageContainingAll("till did not start", "\"item\"");
        assertThatThrownBy(() -> till.refusal("sell gold")).hasMessageContaining("till did not start");
    }

    @Test
    void aBrokenClassFailsTheTest() {
        Path entry = classes(PACKAGE + "/Till.class");
        TestFiles.write(entry, Arrays.copyOf(TestFiles.read(entry), 500));

        assertThatThrownBy(till::lamella)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Till.class is only partly written");
    }
}
