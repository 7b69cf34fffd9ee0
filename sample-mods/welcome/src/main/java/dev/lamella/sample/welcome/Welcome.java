package dev.lamella.sample.welcome;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.sample.storage.NumberFile;
import java.nio.file.Path;
import java.util.Map;

/** Counts each player's visits to each world. */
public final class Welcome implements ModEntry {
    record Visit(String player) {}

    public Welcome() {}

    @Override
    public void onEnable(ModContext mod) {
        mod.commands().register("visit", "Greets a player", Visit.class, (sender, visit) -> {
            String player = visit.player();
            long visits = count(mod, player);
            return visits == 1
                    ? "Welcome, " + player + "!" + Gift.give(mod, player)
                    : "Welcome back, " + player + ". This is visit " + visits + ".";
        });
    }

    private synchronized long count(ModContext mod, String player) {
        // The world can change at any time, so ask for its folder at each use.
        Path folder = mod.worldDataDir().orElseGet(mod::dataDir);
        var file = new NumberFile(folder.resolve("visits.properties"));
        long visits = file.get(player, 0) + 1;
        file.putAll(Map.of(player, visits));
        return visits;
    }
}
