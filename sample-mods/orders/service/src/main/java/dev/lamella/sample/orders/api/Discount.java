package dev.lamella.sample.orders.api;

/** A rule that lowers the price of an order. Mods provide it. */
public interface Discount {
    /** The percentage that this customer gets off. */
    int percentFor(String customer);
}
