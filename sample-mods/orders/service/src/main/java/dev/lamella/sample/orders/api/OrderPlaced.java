package dev.lamella.sample.orders.api;

/** The event of a new order, published inside its transaction. */
public record OrderPlaced(String customer, String item, int cents) {}
