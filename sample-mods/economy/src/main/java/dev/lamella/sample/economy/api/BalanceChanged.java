package dev.lamella.sample.economy.api;

/**
 * Published on the thread that changed an account.
 *
 * @param player whose account it is
 * @param balance the coins in it after the change
 */
public record BalanceChanged(String player, long balance) {}
