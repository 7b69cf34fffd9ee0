package dev.lamella.sample.economy;

import dev.lamella.api.Events;
import dev.lamella.api.ModRefusal;
import dev.lamella.sample.economy.api.BalanceChanged;
import dev.lamella.sample.economy.api.Bank;
import dev.lamella.sample.storage.NumberFile;
import java.util.LinkedHashMap;
import java.util.Map;

/** A bank that saves each change at once, so that there is nothing left to save when the mod stops. */
final class Accounts implements Bank {
    private final NumberFile balances;
    private final long startingBalance;
    private final Events events;

    private record Change(String player, long coins) {}

    Accounts(NumberFile balances, long startingBalance, Events events) {
        this.balances = balances;
        this.startingBalance = startingBalance;
        this.events = events;
    }

    @Override
    public long balance(String player) {
        return balances.get(player, startingBalance);
    }

    @Override
    public void deposit(String player, long coins) {
        apply(new Change(player, checked(coins)));
    }

    @Override
    public boolean withdraw(String player, long coins) {
        return apply(new Change(player, -checked(coins)));
    }

    @Override
    public boolean transfer(String from, String to, long coins) {
        return apply(new Change(from, -checked(coins)), new Change(to, coins));
    }

    private boolean apply(Change... changes) {
        Map<String, Long> next = new LinkedHashMap<>();
        synchronized (this) {
            for (Change change : changes) {
                long before = next.getOrDefault(change.player(), balance(change.player()));
                long after = before + change.coins();
                if (change.coins() > 0 && after < before) {
                    throw new ModRefusal("The account of " + change.player() + " cannot hold that much.");
                }
                if (change.coins() < 0 && before < -change.coins()) {
                    return false;
                }
                next.put(change.player(), after);
            }
            balances.putAll(next);
        }
        // Outside the lock: listeners are other mods' code, with locks of their own.
        next.forEach((player, balance) -> events.publish(new BalanceChanged(player, balance)));
        return true;
    }

    private static long checked(long coins) {
        if (coins < 0) {
            throw new ModRefusal("An amount cannot be negative: " + coins);
        }
        return coins;
    }
}
