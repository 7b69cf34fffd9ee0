package dev.lamella.sample.economy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.junit.LamellaExtension;
import dev.lamella.sample.economy.api.Bank;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EconomyTest {
    @RegisterExtension
    final LamellaExtension economy = new LamellaExtension().beside("../storage");

    private Path balances(String text) {
        return TestFiles.write(economy.home().resolve("mods/economy/data/balances.properties"), text);
    }

    @Test
    void coinsOutlastAReload() {
        balances("\uFEFFada = 12 \r\n");
        Bank bank = economy.service(Bank.class);

        assertThat(bank.transfer("ada", "bob", 2)).isTrue();
        economy.assertReloadsCleanly();

        assertThat(economy.run("balance ada")).isEqualTo("ada has 10 coins.");
    }

    @Test
    void damagedAccountsAreRefusedAndKept() {
        Path file = balances("ada=12\nbob=lots\n");

        assertThatThrownBy(economy::lamella).hasMessageContainingAll("balances.properties", "lots");
        assertThat(file).hasContent("ada=12\nbob=lots\n");
    }

    @Test
    void aChangeThatCannotBeSavedChangesNothing() {
        TestFiles.write(balances("ada=12").resolveSibling("balances.properties.new/in-the-way"), "");

        economy.refusal("deposit ada 1");

        assertThat(economy.run("balance ada")).isEqualTo("ada has 12 coins.");
    }

    @Test
    void anAccountDoesNotOverflow() {
        balances("ada=" + Long.MAX_VALUE);

        assertThat(economy.refusal("deposit ada 1").message()).contains("cannot hold");
        assertThat(economy.refusal("deposit ada -1").message()).contains("Usage: deposit PLAYER COINS");
    }
}
