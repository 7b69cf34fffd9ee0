package dev.lamella.junit.till;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The mod under test. */
public final class Till implements ModEntry {
    record Settings(String item, boolean leaks, boolean once) {}

    record Sell(Ledger.Coin coin) {}

    @Override
    public void onEnable(ModContext mod) {
        Settings settings = mod.config(new Settings("tea", false, false)).get();
        if (settings.leaks()) {
            System.getProperties().putIfAbsent("till", this);
        }
        if (mod.keep("starts", new AtomicInteger()).incrementAndGet() == 2 && settings.once()) {
            throw new IllegalStateException("started twice");
        }
        mod.services().provide(Ledger.class, (sale, receipt) -> {
            if (sale.item().isEmpty()) {
                throw new Ledger.Closed(sale.coin());
            }
            receipt.accept(sale);
            return sale.extras().stream().findFirst();
        });
        Ledger ledger = mod.services().find(Ledger.class).orElseThrow();
        mod.commands().register("sell", "Sells", Sell.class, (sender, sell) -> {
            var sale = new Ledger.Sale(settings.item(), sell.coin(), List.of());
            return sender.name() + " "
                    + ledger.book(sale, receipt -> {}).map(Ledger.Sale::item).orElse("sold " + sale.item());
        });
    }
}
