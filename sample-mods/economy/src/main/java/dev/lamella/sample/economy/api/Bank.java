package dev.lamella.sample.economy.api;

import dev.lamella.api.ModRefusal;

/**
 * The players' accounts, a service while the economy is enabled. Any thread may call it. A change is saved, and
 * published as {@link BalanceChanged}, before its call returns; one that throws changes nothing.
 */
public interface Bank {
    /** A player's coins. */
    long balance(String player);

    /**
     * Gives a player coins.
     *
     * @throws ModRefusal if the amount is negative, or more than the account can hold
     */
    void deposit(String player, long coins);

    /**
     * Takes coins from a player.
     *
     * @return false if the player has too few
     * @throws ModRefusal if the amount is negative
     */
    boolean withdraw(String player, long coins);

    /**
     * Moves coins between players, in one step.
     *
     * @return false if the giver has too few
     * @throws ModRefusal if the amount is negative, or more than the account can hold
     */
    boolean transfer(String from, String to, long coins);
}
