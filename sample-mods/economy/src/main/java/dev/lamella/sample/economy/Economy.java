package dev.lamella.sample.economy;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModRefusal;
import dev.lamella.sample.economy.api.Bank;
import dev.lamella.sample.storage.NumberFile;

/** Provides the {@link Bank}. The runtime takes the service and the commands back, so there is no onDisable. */
public final class Economy implements ModEntry {
    record Settings(long startingBalance) {}

    public Economy() {}

    @Override
    public void onEnable(ModContext mod) {
        Settings settings = mod.config(new Settings(100)).get();
        var balances = new NumberFile(mod.dataDir().resolve("balances.properties"));
        Bank bank = new Accounts(balances, settings.startingBalance(), mod.events());
        mod.services().provide(Bank.class, bank);

        mod.commands().register("balance", "Shows a player's coins: balance PLAYER", args -> {
            if (args.size() != 1) {
                throw new ModRefusal("Usage: balance PLAYER");
            }
            return describe(bank, args.get(0));
        });
        mod.commands().register("deposit", "Gives a player coins: deposit PLAYER COINS", args -> {
            if (args.size() != 2 || !args.get(1).matches("\\d{1,18}")) {
                throw new ModRefusal("Usage: deposit PLAYER COINS");
            }
            bank.deposit(args.get(0), Long.parseLong(args.get(1)));
            return describe(bank, args.get(0));
        });
    }

    private static String describe(Bank bank, String player) {
        return player + " has " + bank.balance(player) + " coins.";
    }
}
