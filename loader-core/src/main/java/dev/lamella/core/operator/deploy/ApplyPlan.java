package dev.lamella.core.operator.deploy;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModChange;
import dev.lamella.core.lifecycle.operation.ModOnDisk;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** How a home differs from a lock file. */
final class ApplyPlan {
    private final List<LockedMod> differing = new ArrayList<>();
    private final List<ModChange> unchanged = new ArrayList<>();
    private final List<String> unlisted;

    ApplyPlan(List<LockedMod> entries, List<ModOnDisk> inventory, Set<String> ignored) {
        Map<String, ModOnDisk> mods = new TreeMap<>();
        inventory.stream()
                .filter(mod -> mod.manifest() != null || !mod.present())
                .forEach(mod -> mods.put(mod.name(), mod));
        mods.keySet().removeAll(ignored);
        for (LockedMod entry : entries.stream()
                .filter(entry -> !ignored.contains(entry.name()))
                .toList()) {
            ModOnDisk mod = mods.remove(entry.name());
            // The path of a file may differ from one machine to the next, but coordinates must be recorded.
            if (mod != null
                    && mod.present()
                    && asLocked(mod).equals(new LockedMod(entry.name(), entry.version(), mod.source(), entry.sha256()))
                    && Objects.requireNonNull(mod.files()).intact()
                    && (!Sources.isInRepository(entry.source())
                            || entry.source().equals(mod.source()))) {
                unchanged.add(new ModChange.State(ModChange.State.Kind.UNCHANGED, mod.name(), "", entry.version()));
            } else {
                differing.add(entry);
            }
        }
        unlisted = List.copyOf(mods.keySet());
    }

    /** The mod must have a manifest, and its files must have been compared. */
    static LockedMod asLocked(ModOnDisk mod) {
        return new LockedMod(
                mod.name(),
                Text.version(Objects.requireNonNull(mod.manifest())),
                mod.source(),
                Objects.requireNonNull(mod.files()).digest());
    }

    List<LockedMod> differing() {
        return differing;
    }

    List<ModChange> unchanged() {
        return unchanged;
    }

    List<String> unlisted() {
        return unlisted;
    }
}
