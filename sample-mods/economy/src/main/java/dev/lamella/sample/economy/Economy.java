package dev.lamella.sample.economy;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.sample.economy.api.Bank;
import dev.lamella.sample.storage.NumberFile;

/** Provides the {@link Bank}. The runtime takes the service and the commands back, so there is no onDisable. */
public final class Economy implements ModEntry {
    record Settings(long startingBalance) {}

    record Balance(String player) {}

    record Deposit(String player, long coins) {
        Deposit {
            if (coins < 0) {
                throw new IllegalArgumentException("COINS cannot be negative.");
            }
        }
    }

    public Economy() {}

    @Override
    public void onEnable(ModContext mod) {
        Settings settings = mod.config(new Settings(100)).get();
        var balances = new NumberFile(mod.dataDir().resolve("balances.properties"));
        Bank bank = new Accounts(balances, settings.startingBalance(), mod.events());
        mod.services().provide(Bank.class, bank);

        mod.commands()
                .register(
                        "balance",
                        "Shows a player's coins",
                        Balance.class,
                        (sender, asked) -> describe(bank, asked.player()));
        mod.commands().register("deposit", "Gives a player coins", Deposit.class, (sender, deposit) -> {
            bank.deposit(deposit.player(), deposit.coins());
            return describe(bank, deposit.player());
        });
    }

    private static String describe(Bank bank, String player) {
        return player + " has " + bank.balance(player) + " coins.";
    }
}
