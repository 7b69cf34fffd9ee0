package dev.lamella.sample.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Commands;
import dev.lamella.api.ModRefusal;
import dev.lamella.junit.LamellaExtension;
import dev.lamella.sample.economy.api.Bank;
import dev.lamella.testkit.ManualPage;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShopTest {
    @RegisterExtension
    final LamellaExtension shop =
            new LamellaExtension().beside("../economy", "../storage").settings("{\"restockEvery\": \"PT1H\"}");

    /** A bank that takes no payment. */
    private static final class ClosedBank implements Bank {
        @Override
        public long balance(String player) {
            return 0;
        }

        @Override
        public void deposit(String player, long coins) {}

        @Override
        public boolean withdraw(String player, long coins) {
            throw new ModRefusal("The bank is closed.");
        }

        @Override
        public boolean transfer(String from, String to, long coins) {
            return false;
        }
    }

    @Test
    void aPaymentThatFailsLeavesTheItemOnTheShelf() {
        shop.fake(Bank.class, new ClosedBank());

        assertThat(shop.refusal("buy ada apple").message()).contains("The bank is closed.");
        assertThat(shop.run("shop")).contains("apple: 3 coins, 5 left");
    }

    @Test
    void buyersAtOnceGetNoMoreThanTheStock() {
        Commands commands = shop.lamella().commands();

        long sales = IntStream.range(0, 40)
                .parallel()
                .filter(i -> commands.execute("buy ada apple").ok())
                .count();

        assertThat(sales).isEqualTo(5);
        assertThat(shop.run("balance ada")).isEqualTo("ada has 85 coins.");
        assertThat(shop.refusal("buy ada apple").message()).contains("Sold out");
        shop.run("config shop stock 6");
        shop.run("buy ada apple");
    }

    @Test
    void theShelvesFillAgain() {
        shop.settings("{\"stock\": 1, \"restockEvery\": \"PT0.05S\"}").configure(runtime -> runtime.locale("de_AT"));

        assertThat(shop.run("buy ada apple")).isEqualTo("ada hat apple für 3 Münzen gekauft.");
        await().until(() -> shop.run("shop").contains("apple: 3 Münzen, noch 1"));
    }

    @Test
    void noPurchaseFailsOrIsForgottenWhileTheEconomyReloads() {
        shop.settings("{\"stock\": 1000000, \"restockEvery\": \"PT1H\"}").run("deposit ada 2999900");
        var reloads = CompletableFuture.runAsync(
                () -> IntStream.range(0, 10).forEach(i -> shop.run("reload economy")),
                task -> new Thread(task).start());

        int left = 1_000_000;
        do {
            shop.run("buy ada apple");
            left--;
        } while (!reloads.isDone());

        reloads.join();
        assertThat(shop.run("shop")).contains("apple: 3 coins, " + left + " left");
        assertThat(shop.run("balance ada")).isEqualTo("ada has " + 3 * left + " coins.");
    }

    @Test
    void theManualShowsATestThatIsRunHere() {
        assertThat(Path.of("src/test/java/dev/lamella/sample/shop/BuyingTest.java"))
                .content(UTF_8)
                .contains(ManualPage.named("building.md").blocks("java").get(0));
    }
}
