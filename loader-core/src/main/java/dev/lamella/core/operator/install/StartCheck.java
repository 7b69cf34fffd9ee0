package dev.lamella.core.operator.install;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.loading.linkcheck.LinkCheck;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Plans the next start with and without a change, for a change that no running mod can put to the test. */
public final class StartCheck {
    private final ModScanner scanner;
    private final Linker linker;
    private final LinkCheck links;

    public StartCheck(ModScanner scanner, Linker linker, LinkCheck links) {
        this.scanner = scanner;
        this.linker = linker;
        this.links = links;
    }

    /**
     * Refuses a change after which one of its mods, or another mod that loads now, would fail to load.
     *
     * @param staged each mod as it will be, by name; none for a remove
     */
    void requireHarmless(List<ModUpdate> updates, Map<String, StagedMod> staged, boolean checkLinks)
            throws Rejection, BadInput {
        List<String> names = updates.stream().map(ModUpdate::name).toList();
        Set<String> wanted = new HashSet<>();
        Map<String, LinkedMod> before = new HashMap<>();
        Linker.Result after;
        try (ModScan scan = scanner.begin(Map.of())) {
            scan.readUnloaded();
            linker.begin(scan, Map.of()).linkAll().order().forEach(mod -> before.put(mod.name(), mod));
            wanted.addAll(before.keySet());
            updates.forEach(update -> update.old.locations.forEach(scan::hide));
            names.forEach(wanted::remove);
            for (Map.Entry<String, StagedMod> mod : staged.entrySet()) {
                ModScan.Entry scanned = scan.put(mod.getValue().read());
                if (scanned.snapshot() == null) {
                    throw new Rejection(Objects.requireNonNull(scanned.problem()));
                }
                wanted.add(mod.getKey());
            }
            after = linker.begin(scan, Map.of()).link(wanted, Map.of());
        }
        List<Problem> harm = after.problems().stream()
                .filter(problem -> wanted.contains(problem.mod()))
                .sorted(Comparator.comparing(problem -> !names.contains(problem.mod())))
                .toList();
        if (!harm.isEmpty()) {
            throw staged.isEmpty() && !updates.get(0).restorable ? inUse(names, harm) : new Rejection(harm);
        }
        if (checkLinks) {
            links.requireNoneBroken(after.order(), before);
        }
    }

    private static Rejection inUse(List<String> names, List<Problem> harm) {
        List<String> users = harm.stream().map(Problem::mod).distinct().toList();
        return new Rejection(
                names.get(0),
                Code.IN_USE,
                Text.list(names) + (names.size() == 1 ? " is" : " are") + " needed by " + Text.list(users) + ". Remove "
                        + (users.size() == 1 ? "that" : "those") + " too, or run: remove " + Text.words(names)
                        + " --cascade");
    }
}
