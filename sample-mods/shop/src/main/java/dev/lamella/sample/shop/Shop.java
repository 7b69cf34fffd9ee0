package dev.lamella.sample.shop;

import dev.lamella.api.Config;
import dev.lamella.api.Lang;
import dev.lamella.api.Live;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModRefusal;
import dev.lamella.sample.economy.api.Bank;
import java.time.Duration;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Sells a few of each item, and fills its shelves again now and then. */
public final class Shop implements ModEntry {
    /** {@code config shop stock 10} works while the shop runs, because that key is {@link Live}. */
    record Settings(Map<String, Long> prices, @Live int stock, Duration restockEvery) {}

    record Browse() {}

    record Buy(String player, String item) {}

    private static final Settings DEFAULTS = new Settings(Map.of("apple", 3L, "sword", 80L), 5, Duration.ofMinutes(1));

    /** Commands and tasks run on several threads, so each item is counted in one atomic step. */
    private ConcurrentMap<String, Integer> sold = new ConcurrentHashMap<>();

    public Shop() {}

    @Override
    public void onEnable(ModContext mod) {
        Config<Settings> config = mod.config(DEFAULTS);
        // The sales go on across a reload, so that an update does not fill the shelves.
        sold = mod.keep("sold", sold);
        // The economy is a required dependency, so its service is there. This is a handle, which may be kept.
        Bank bank = mod.services().find(Bank.class).orElseThrow();
        mod.scheduler().every(config.get().restockEvery(), sold::clear);
        mod.commands()
                .register(
                        "shop",
                        "Lists what is for sale",
                        Browse.class,
                        (sender, none) -> offers(mod.lang(sender.locale()), config.get()));
        mod.commands()
                .register(
                        "buy",
                        "Buys an item",
                        Buy.class,
                        (sender, buy) -> buy(mod.lang(sender.locale()), bank, config.get(), buy.player(), buy.item()))
                .suggest("item", sender -> config.get().prices().keySet());
    }

    private String offers(Lang lang, Settings settings) {
        var lines = new StringJoiner("\n");
        new TreeMap<>(settings.prices())
                .forEach((item, price) -> lines.add(
                        lang.text("offer", item, price, Math.max(0, settings.stock() - sold.getOrDefault(item, 0)))));
        return lines.toString();
    }

    private String buy(Lang lang, Bank bank, Settings settings, String player, String item) {
        Long price = settings.prices().get(item);
        if (price == null) {
            throw new ModRefusal(lang.text("unknown", item));
        }
        boolean paid = false;
        try {
            if (sold.merge(item, 1, Integer::sum) > settings.stock()) {
                throw new ModRefusal(lang.text("sold-out", item));
            }
            paid = bank.withdraw(player, price);
        } finally {
            if (!paid) {
                sold.computeIfPresent(item, (name, count) -> Math.max(0, count - 1));
            }
        }
        if (!paid) {
            throw new ModRefusal(lang.text("too-dear", player, item));
        }
        return lang.text("bought", player, item, price);
    }
}
