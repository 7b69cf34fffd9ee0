package dev.lamella.sample.welcome;

import dev.lamella.api.ModContext;
import dev.lamella.sample.economy.api.Bank;
import java.util.Optional;

/** All use of the optional economy, whose classes may be absent. */
final class Gift {
    private static final long COINS = 25;

    private Gift() {}

    /** Gives the player a gift if that can be done, and returns a sentence about it or nothing. */
    static String give(ModContext mod, String player) {
        // Ask the layer, not mods(): an economy that was loaded after this mod is there, but out of its sight.
        if (mod.layer().findModule("dev.lamella.sample.economy").isEmpty()) {
            return "";
        }
        // An optional dependency may be disabled.
        Optional<Bank> bank = mod.services().find(Bank.class);
        if (bank.isEmpty()) {
            return "";
        }
        bank.get().deposit(player, COINS);
        return " Here are " + COINS + " coins.";
    }
}
