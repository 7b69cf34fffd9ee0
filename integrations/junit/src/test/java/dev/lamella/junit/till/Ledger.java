package dev.lamella.junit.till;

import java.util.Deque;
import java.util.EnumMap;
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

        public final Coin coin;

        public Closed(Coin coin) {
            super("no item");
            this.coin = coin;
        }
    }

    Optional<Sale> book(Sale sale, Consumer<Sale> receipt);

    default EnumMap<Coin, Sale> byCoin(Deque<Sale> sales) {
        var map = new EnumMap<Coin, Sale>(Coin.class);
        sales.forEach(sale -> map.put(sale.coin(), sale));
        return map;
    }
}
