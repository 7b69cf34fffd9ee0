package dev.lamella.junit.till;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The service of the mod under test. */
public interface Ledger {
    enum Coin {
        GOLD,
        SILVER
    }

    record Sale(String item, Coin coin, List<Sale> extras) {}

    final class Closed extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Closed(String message) {
            super(message);
        }
    }

    Optional<Sale> book(Sale sale, Consumer<Sale> receipt);
}
